package whyreport

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/output"
)

// page collects indented lines.
type page struct{ bytes.Buffer }

func (p *page) line(depth int, format string, args ...any) {
	p.WriteString(strings.Repeat("  ", depth) + output.Printable(fmt.Sprintf(format, args...)) + "\n")
}

func text(w io.Writer, r *Report) error {
	var p page
	for i, write := range r.Writes {
		if i > 0 {
			p.line(0, "")
		}
		p.write(write)
	}
	if len(r.Others) > 0 {
		if len(r.Writes) > 0 {
			p.line(0, "")
		}
		p.line(0, "%s:%d: changes and reads", r.File, r.Line)
		p.verdicts(r.Others)
	}
	_, err := p.WriteTo(w)
	return err
}

func (p *page) write(w Write) {
	p.line(0, "%s: %s", w.Place, w.Call)
	p.line(1, "sends       %s of %s, to the %s endpoint", w.Verb, cmp.Or(w.Kind, "an object of unknown kind"), w.Endpoint)
	for _, f := range w.Fields {
		p.line(1, "field       %s (%s), %s at %s", f.Go, f.JSON, f.How, f.Place)
	}
	for _, gap := range w.Unseen {
		p.line(1, "field       perhaps others, since %s at %s", gap.Message, gap.Place)
	}
	if len(w.Fields)+len(w.Unseen) == 0 {
		p.line(1, "field       none is seen to change")
	}
	if len(w.Controllers) == 0 {
		p.line(1, "controller  none on this way")
	}
	for _, c := range w.Controllers {
		p.line(1, "controller  %s, at %s", c.Name, c.Place)
		for _, watch := range c.Watches {
			p.line(1, "watch       %s (%s), at %s", report.Noun(watch.Kind), watch.Predicate, watch.Place)
		}
	}
	for _, call := range w.Calls {
		p.line(1, "call        %s, at %s", call.Message, call.Place)
	}
	for _, gap := range w.Limits {
		p.line(1, "limit       %s, at %s", gap.Message, gap.Place)
	}
	p.verdicts(w.Checks)
}

// verdicts lists the checks that have something to say first.
func (p *page) verdicts(list []Verdict) {
	order := []string{check.Error.String(), check.Warning.String(), check.Note.String(), unknown, quiet}
	list = slices.Clone(list)
	slices.SortStableFunc(list, func(a, b Verdict) int {
		return cmp.Compare(slices.Index(order, a.Verdict), slices.Index(order, b.Verdict))
	})
	for _, v := range list {
		p.verdict(v)
	}
}

func (p *page) verdict(v Verdict) {
	switch {
	case v.Withheld != "":
		p.line(1, "%s: %s, since %s", v.Check, v.Verdict, v.Withheld)
		return
	case v.isSilent():
		// One premise refutes a claim.
		if i := slices.IndexFunc(v.Premises, func(p Premise) bool { return p.Decisive }); i >= 0 {
			p.line(1, "%s: %s; %s", v.Check, v.Verdict, v.Premises[i].question())
			p.reasons(2, v.Premises[i])
			return
		}
		p.line(1, "%s: %s", v.Check, v.Verdict)
	case v.Finding != nil:
		p.line(1, "%s: %s at %s: %s", v.Check, v.Verdict, v.Finding.Place, v.Finding.Message)
	default:
		p.line(1, "%s: %s", v.Check, v.Verdict)
	}
	if len(v.Witness) > 0 {
		p.line(2, "%s", output.DescribeWitness(v.Witness))
	}
	if v.Entry != nil {
		p.line(2, "printed as part of %s at %s", v.Entry.Check, v.Entry.Place)
	}
	for _, premise := range v.Premises {
		effect := ""
		if premise.Decisive && premise.Role == report.Harm && v.Verdict == check.Note.String() {
			effect = ", so it is only a note"
		}
		p.line(2, "%s%s", premise.question(), effect)
		p.reasons(3, premise)
	}
}

func (p Premise) question() string { return fmt.Sprintf("%s: %s? %s", p.Role, p.Text, p.Answer) }

func (p *page) reasons(depth int, premise Premise) {
	for _, r := range premise.Reasons {
		if r.Message != judgedHere {
			p.line(depth, "%s: %s%s", r.Place, r.Message, map[bool]string{true: " (a guess)"}[r.Assumed])
		}
	}
}
