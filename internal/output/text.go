package output

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

const (
	maxNotes  = 10 // how many notes that do not fail the run are listed
	maxPolicy = 5  // how many findings of the rule of policy get a line of their own
)

// Parameters of the terminal's SGR sequence.
const (
	bold = "1"
	dim  = "2"
)

var colours = map[check.Level]string{check.Error: "1;31", check.Warning: "1;33", check.Note: "1;36"}

// text prints the faults that fail the run, the worst first, then the findings of the rule of policy, and then the notes.
func text(w io.Writer, r *Report) error {
	var faults, policy, notes []report.Item
	for _, it := range r.New() {
		switch {
		case it.Level == check.Note && !it.Fails:
			notes = append(notes, it)
		case it.Check == check.Policy:
			policy = append(policy, it)
		default:
			faults = append(faults, it)
		}
	}
	slices.SortStableFunc(faults, worstFirst)
	slices.SortStableFunc(notes, worstFirst)

	var b bytes.Buffer
	files := sources{}
	for _, it := range faults {
		r.entry(&b, files, it)
	}
	r.policy(&b, files, policy)
	for _, it := range notes[:min(len(notes), maxNotes)] {
		r.entry(&b, files, it)
	}
	if len(notes) > maxNotes {
		fmt.Fprintf(&b, "and %s; -fail-on note or another -format lists all\n", count(len(notes)-maxNotes, "more note"))
	}
	_, err := b.WriteTo(w)
	return err
}

// worstFirst orders findings by level, with those of the rule of policy last in theirs.
func worstFirst(a, b report.Item) int {
	isPolicy := map[string]int{check.Policy: 1}
	return cmp.Or(cmp.Compare(b.Level, a.Level), cmp.Compare(isPolicy[a.Check], isPolicy[b.Check]))
}

// entry prints a finding with its evidence.
func (r *Report) entry(b *bytes.Buffer, files sources, it report.Item) {
	r.headline(b, it)
	if r.Source {
		r.quote(b, files, it)
	}
	if pos := r.blame(it); pos.IsValid() && pos != it.Pos {
		it.Related = append([]report.Related{{Pos: pos, Message: "the change is here"}}, it.Related...)
	}
	for _, line := range r.story(it) {
		fmt.Fprintf(b, "\t%s\n", Printable(line))
	}
}

func (r *Report) headline(b *bytes.Buffer, it report.Item) {
	fmt.Fprintf(b, "%s %s %s %s\n", r.paint(bold, At(r.Dir, it.Pos).String()+":"),
		r.paint(colours[it.Level], it.Level.String()+":"), Printable(it.Message), r.paint(dim, "("+it.Check+")"))
}

// policy prints the findings of the rule of policy, which all say the same: one in full, a few in a line each,
// and the rest in a line for each file.
func (r *Report) policy(b *bytes.Buffer, files sources, findings []report.Item) {
	if len(findings) > 0 && b.Len() > 0 {
		b.WriteString("\n")
	}
	for i, it := range findings[:min(len(findings), maxPolicy)] {
		if i == 0 {
			r.entry(b, files, it)
		} else {
			r.headline(b, it)
		}
	}
	for rest := findings[min(len(findings), maxPolicy):]; len(rest) > 0; {
		first := rest[0]
		var lines []string
		for ; len(rest) > 0 && rest[0].Pos.File == first.Pos.File && rest[0].Level == first.Level; rest = rest[1:] {
			lines = append(lines, fmt.Sprint(rest[0].Pos.Line))
		}
		first.Message = "an Update outside a retry"
		if len(lines) > 1 {
			first.Message = "Updates outside a retry, at lines " + strings.Join(lines, ", ")
		}
		r.headline(b, first)
	}
}

// quote prints the line of a finding, and underlines its span.
func (r *Report) quote(b *bytes.Buffer, files sources, it report.Item) {
	before, span, after, ok := files.split(it.Pos)
	if !ok {
		return
	}
	before = strings.TrimLeft(before, " \t")
	spaces := strings.NewReplacer("\t", " ")
	gutter := fmt.Sprintf("%6d", it.Pos.Line)
	fmt.Fprintf(b, "%s %s\n", r.paint(dim, gutter+" |"), Printable(spaces.Replace(before+span+after)))
	fmt.Fprintf(b, "%s %*s%s\n", r.paint(dim, strings.Repeat(" ", len(gutter))+" |"), utf8.RuneCountInString(before), "",
		r.paint(colours[it.Level], strings.Repeat("^", max(utf8.RuneCountInString(span), 1))))
}

func (r *Report) paint(style, text string) string {
	if !r.Colour {
		return Printable(text)
	}
	return "\x1b[" + style + "m" + Printable(text) + "\x1b[0m"
}

// count returns a number and a noun that agrees with it.
func count(n int, noun string) string {
	switch stem, y := strings.CutSuffix(noun, "y"); {
	case n == 1:
	case y:
		noun = stem + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
