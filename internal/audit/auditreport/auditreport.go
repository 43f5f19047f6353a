// Package auditreport leads the faults in an audit log to the writes in the source that fit, and prints them.
package auditreport

import (
	"io"
	"time"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
	"github.com/conflictlint/conflictlint/internal/audit/symptom"
	"github.com/conflictlint/conflictlint/internal/output/kindmap"
)

// Formats holds the printers of a report, by name.
var Formats = map[string]func(io.Writer, *Report) error{"text": text, "json": jsonReport}

// Report is what a log shows.
type Report struct {
	Faults  []Fault `json:"faults"`
	Summary Summary `json:"summary"`
}

// Summary says what was seen.
type Summary struct {
	auditlog.Counts
	Ignored   int  `json:"ignored"` // faults
	HasSource bool `json:"source"`  // there was a map to look for leads in
}

// Fault is a symptom.Fault and its leads.
type Fault struct {
	Type    symptom.Type `json:"type"`
	Message string       `json:"message"`
	auditlog.Object
	Subresource string   `json:"subresource,omitempty"`
	Clients     []Client `json:"clients"`

	Requests  int       `json:"requests"`
	First     time.Time `json:"first"`
	Last      time.Time `json:"last"`
	PerMinute float64   `json:"perMinute"`
	Period    float64   `json:"periodSeconds"`
	Ongoing   bool      `json:"ongoing"`

	Fields   []symptom.Field `json:"fields"`
	Mutators []string        `json:"mutatingWebhooks,omitempty"`
	Leads    []Lead          `json:"leads"` // the best first
}

// Client is a client's part in a fault.
type Client struct {
	auditlog.Client
	Verb        string `json:"verb"`
	Subresource string `json:"subresource,omitempty"`
	Requests    int    `json:"requests"`
	Platform    bool   `json:"platform"` // it is a part of Kubernetes
	Found       bool   `json:"found"`    // a write in the source, of a known kind, fits its requests
}

// New makes a report. The map is nil if there is no source.
func New(counts auditlog.Counts, faults []*symptom.Fault, ignored int, m *kindmap.Map) *Report {
	r := &Report{Faults: []Fault{}, Summary: Summary{counts, ignored, m != nil}}
	for _, f := range faults {
		fault := Fault{
			Type: f.Type, Message: message(f), Object: f.Object, Subresource: f.Subresource, Requests: f.Requests, First: f.First, Last: f.Last,
			PerMinute: f.PerMinute(), Period: f.Period.Seconds(), Ongoing: f.Ongoing, Fields: append([]symptom.Field{}, f.Fields...), Mutators: f.Mutators, Leads: []Lead{},
		}
		for _, p := range f.Parties {
			fault.Clients = append(fault.Clients, Client{p.Client, p.Verb, p.Subresource, p.Requests, p.Platform, false})
		}
		if m != nil {
			fault.findLeads(m)
		}
		r.Faults = append(r.Faults, fault)
	}
	return r
}
