package auditreport

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
	"github.com/conflictlint/conflictlint/internal/audit/symptom"
	"github.com/conflictlint/conflictlint/internal/output"
)

const (
	shownLeads   = 3
	shownFields  = 5
	shownObjects = 3
)

// text prints the worst of the faults that differ only in their object, and names the others.
func text(w io.Writer, r *Report) error {
	var order []string
	alike := map[string][]*Fault{}
	for i := range r.Faults {
		key := r.Faults[i].likeness()
		if alike[key] == nil {
			order = append(order, key)
		}
		alike[key] = append(alike[key], &r.Faults[i])
	}
	var b strings.Builder
	for i, key := range order {
		if i > 0 {
			b.WriteString("\n")
		}
		for _, line := range alike[key][0].lines(alike[key][1:], r.Summary.HasSource) {
			b.WriteString(output.Printable(line) + "\n")
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (f *Fault) likeness() string {
	parts := []any{f.Type, f.Resource, f.Subresource}
	for _, c := range f.Clients {
		parts = append(parts, c.Client, c.Verb)
	}
	for _, field := range f.Fields {
		parts = append(parts, field.Path)
	}
	for _, lead := range f.Leads {
		parts = append(parts, lead.Place)
	}
	return fmt.Sprintln(parts...)
}

func (f *Fault) lines(others []*Fault, hasSource bool) []string {
	lines := []string{fmt.Sprintf("%s: %s", f.Type, f.Message)}
	add := func(format string, args ...any) { lines = append(lines, "  "+fmt.Sprintf(format, args...)) }
	if len(others) > 0 {
		var names []string
		for _, other := range others {
			names = append(names, logged(strings.TrimPrefix(other.Namespace+"/"+other.Name, "/")))
		}
		add("likewise %s", output.Some(names, shownObjects))
	}
	for _, c := range f.Clients {
		add("client %s: %s", c.name(), output.Count(c.Requests, strings.TrimSpace(c.Subresource+" "+c.Verb+" request")))
	}
	for _, field := range f.Fields[:min(len(f.Fields), shownFields)] {
		add("field %s: %s", logged(field.Path), describe(field))
	}
	if len(f.Fields) > shownFields {
		add("and %d more fields", len(f.Fields)-shownFields)
	}
	for _, name := range f.Mutators {
		add("changed by the webhook %s", logged(name))
	}
	if !hasSource {
		return lines
	}
	for _, c := range f.Clients {
		if line := "  no write in the source fits the requests of " + c.name(); !c.Found && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return append(lines, f.leadLines()...)
}

func (f *Fault) leadLines() (lines []string) {
	for i, lead := range f.Leads {
		// A write of an unknown kind is worth a look only if there is nothing better.
		if i == shownLeads || lead.Possible && !f.Leads[0].Possible {
			return append(lines, fmt.Sprintf("  %d more may fit; -format json lists them", len(f.Leads)-i))
		}
		kind := ""
		if lead.Possible {
			kind = " (possible: unknown kind)"
		}
		lines = append(lines, fmt.Sprintf("  %s: %s: %s%s", lead.Place, lead.Controller, lead.Summary(), kind))
		for _, line := range lead.Story(lead.churning) {
			lines = append(lines, "    "+line)
		}
	}
	return lines
}

func (c Client) name() string {
	var about []string
	for _, part := range [][2]string{{"", c.Program()}, {"pod ", c.Pod}, {"field manager ", c.Manager}} {
		if part[1] != "" {
			about = append(about, part[0]+logged(part[1]))
		}
	}
	if about == nil {
		return logged(c.User)
	}
	return fmt.Sprintf("%s (%s)", logged(c.User), strings.Join(about, ", "))
}

func describe(f symptom.Field) string {
	text := map[symptom.How]string{
		symptom.Order: "only its order changes", symptom.Time: "only a time changes", symptom.Count: "it takes new values", symptom.Value: "it takes new values",
	}[f.How]
	if f.Returns && f.How != symptom.Order && f.How != symptom.Time {
		text = "it goes back and forth"
	}
	if f.Contested {
		text += ", as the clients take turns"
	}
	return text
}

var messages = map[symptom.Type]string{
	symptom.Runaway:   "%[2]d objects pile up as %[1]s",
	symptom.Fight:     "clients undo each other's writes to %s, %d times",
	symptom.Rewrite:   "%s is rewritten %d times",
	symptom.Refused:   "writes to %s are refused as invalid %d times",
	symptom.Recreate:  "%s is deleted and created again and again, with %d requests",
	symptom.Conflicts: "writes to %s fail with a conflict %d times",
	symptom.NoOp:      "writes to %s change nothing %d times",
}

func message(f *symptom.Fault) string {
	format := messages[f.Type]
	if f.Type == symptom.Fight && !f.Undoes {
		format = "clients take turns to write %s, %d times"
	}
	text := fmt.Sprintf(format, object(f.Object, f.Subresource), f.Requests)
	text += fmt.Sprintf(" in %s: %s, usually %s apart", round(f.Active), rate(f.PerMinute()), round(f.Period))
	if f.Ongoing {
		return text + ", until the log ends"
	}
	return text + ", until " + f.Last.UTC().Format(time.RFC3339)
}

func object(o auditlog.Object, subresource string) string {
	text := logged(o.String() + "/" + o.Name)
	if subresource != "" {
		text = "the " + subresource + " of " + text
	}
	if o.Namespace != "" {
		text += " in namespace " + logged(o.Namespace)
	}
	return text
}

func rate(perMinute float64) string {
	if perMinute >= 60 {
		return fmt.Sprintf("%.1f a second", perMinute/60)
	}
	return fmt.Sprintf("%.1f a minute", perMinute)
}

func round(d time.Duration) time.Duration {
	switch {
	case d >= 10*time.Second:
		return d.Round(time.Second)
	case d >= time.Second:
		return d.Round(100 * time.Millisecond)
	}
	return d.Round(time.Millisecond)
}

// Closing returns what belongs on standard error: what limits the report, and a line of counts.
func (r *Report) Closing() (lines []string) {
	s := r.Summary
	switch {
	case s.Writes == 0:
		lines = append(lines, "the log has no write; its audit policy may leave them out")
	case s.Bodies == 0:
		lines = append(lines, "the log has no bodies, so fields are not named, and patches that change nothing look like any other; log at the level RequestResponse")
	}
	if len(r.Faults) > 0 && !s.HasSource {
		lines = append(lines, "to see the lines that send these writes, run this in the controller's module, or give -maps")
	}
	seen := fmt.Sprintf("%s in %s over %s, %s", output.Count(s.Events, "event"), output.Count(s.Files, "file"), round(s.Last.Sub(s.First)), output.Count(s.Writes, "write"))
	clauses := []string{seen, output.Count(len(r.Faults), "fault")}
	if len(r.Faults) == 0 {
		clauses[1] = "no faults"
	}
	if s.Ignored > 0 {
		clauses = append(clauses, fmt.Sprint(s.Ignored, " ignored"))
	}
	if s.Damaged > 0 {
		clauses = append(clauses, "passed over "+output.Count(s.Damaged, "damaged line"))
	}
	if s.PassedOver > 0 {
		clauses = append(clauses, "passed over "+output.Count(s.PassedOver, "file")+" with no audit event")
	}
	return append(lines, strings.Join(clauses, "; "))
}
