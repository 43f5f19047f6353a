package auditreport

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
	"github.com/conflictlint/conflictlint/internal/audit/symptom"
	"github.com/conflictlint/conflictlint/internal/output"
	"github.com/conflictlint/conflictlint/internal/output/kindmap"
	"github.com/conflictlint/conflictlint/internal/testutil/audittest"
)

var widgets = kindname.Resource{Group: "x.org", Plural: "widgets"}

func churn(name string) *symptom.Fault {
	return &symptom.Fault{
		Type: symptom.Rewrite, Object: auditlog.Object{Resource: widgets, Namespace: "shop", Name: name}, Subresource: "status",
		Parties:  []symptom.Party{{Client: auditlog.Client{User: "keeper", Agent: "manager/v1", Manager: "stock"}, Verb: "patch", Subresource: "status", Requests: 51}},
		Requests: 51, Last: audittest.Start, Active: 10 * time.Second, Period: 200 * time.Millisecond,
		Fields: []symptom.Field{{Path: "status.refs", How: symptom.Order}},
	}
}

// mapOf returns a map with a status patch for each change, whose name is its controller's.
func mapOf(changes map[string]func(*kindmap.Write)) *kindmap.Map {
	m := new(kindmap.Map)
	for name, change := range changes {
		w := kindmap.Write{
			Controller: name, Verb: "patch", Status: true, Guarded: true, Place: output.Place{File: "c.go", Line: 7, Column: 2},
			API: kindmap.API{Type: "x.org/api.Widget", Resource: widgets},
		}
		change(&w)
		m.OtherWrites = append(m.OtherWrites, w)
	}
	return m
}

func setsRefs(w *kindmap.Write) {
	w.Fields = []kindmap.Field{{Path: "status.refs[].name", Place: output.Place{File: "refs.go", Line: 3}}}
}

func isFaulted(w *kindmap.Write) {
	setsRefs(w)
	w.Findings = []kindmap.Finding{
		{Check: "uncheckederr/discarded", Level: "error", Message: "unread", Place: w.Place},
		{Check: "statuswrite/unstable-order", Level: "warning", Message: "unsorted", Place: w.Place},
	}
}

func TestLeads(t *testing.T) {
	r := New(auditlog.Counts{}, []*symptom.Fault{churn("main")}, 0, mapOf(map[string]func(*kindmap.Write){
		"faulted":   isFaulted,
		"field":     setsRefs,
		"name":      func(w *kindmap.Write) { w.Names = []string{"main"} },
		"binary":    func(w *kindmap.Write) { w.Binaries = []string{"manager"} },
		"apply":     func(w *kindmap.Write) { w.Verb, w.Guarded = "apply", false },
		"plain":     func(*kindmap.Write) {},
		"any-kind":  func(w *kindmap.Write) { isFaulted(w); w.API = kindmap.API{Resource: kindname.Unknown} },
		"no: group": func(w *kindmap.Write) { w.Group = "y.org" },
		"no: verb":  func(w *kindmap.Write) { w.Verb = "update" },
		"no: main":  func(w *kindmap.Write) { w.Status = false },
		"no: name":  func(w *kindmap.Write) { w.Names = []string{"*-token"} },
		"no: owner": func(w *kindmap.Write) { w.Manager = "other" },
		"no: field": func(w *kindmap.Write) { w.Complete = true },
		"no: hook":  func(w *kindmap.Write) { w.Verb = inventory.Mutate },
	}))
	var got []string
	for _, lead := range r.Faults[0].Leads {
		got = append(got, lead.Controller)
	}
	if want := "[faulted field name binary apply plain any-kind]"; fmt.Sprint(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestText(t *testing.T) {
	const head = `rewrite: the status of widgets.x.org/main in namespace shop is rewritten 51 times in 10s: 5.0 a second, usually 200ms apart, until 2025-03-01T12:00:00Z
  likewise shop/other
  client keeper (manager, field manager stock): 51 status patch requests
  field status.refs: only its order changes
`
	for m, rest := range map[*kindmap.Map]string{
		nil:        "",
		mapOf(nil): "  no write in the source fits the requests of keeper (manager, field manager stock)\n",
		mapOf(map[string]func(*kindmap.Write){"ctl.Stock": isFaulted}): `  c.go:7:2: ctl.Stock: patch status
    sets status.refs[].name (refs.go:3)
    c.go:7:2: warning: unsorted (statuswrite/unstable-order)
    c.go:7:2: error: unread (uncheckederr/discarded)
`,
	} {
		var b strings.Builder
		if err := text(&b, New(auditlog.Counts{}, []*symptom.Fault{churn("main"), churn("other")}, 0, m)); err != nil || b.String() != head+rest {
			t.Errorf("got error %v and\n%swant\n%s", err, &b, head+rest)
		}
	}
}
