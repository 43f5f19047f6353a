package report

import (
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

const (
	docs            = "https://github.com/conflictlint/conflictlint/blob/main/docs/"
	troubleshooting = docs + "configuration.md#errors"
	aboutGaps       = docs + "command.md#gaps"
)

// emit reports a result's problems, and the findings that show picks, with the messages that it gives.
func emit(pass *analysis.Pass, r *Result, show func(Item) (string, bool)) {
	if pass.Report == nil {
		return
	}
	e := NewEmitter(pass)
	s := Merge([]*Result{r})
	for _, p := range s.Errors {
		e.Problem(p)
	}
	for _, it := range s.Diagnostics() {
		if message, ok := show(it); ok {
			it.Message = message
			e.Item(it)
		}
	}
}

// Emitter reports items and problems as the diagnostics of a pass.
type Emitter struct {
	pass  *analysis.Pass
	files *source.Files
}

// NewEmitter returns an emitter for the results of the pass's package.
func NewEmitter(pass *analysis.Pass) *Emitter {
	return &Emitter{pass, source.Index(pass.Fset, pass.Files)}
}

// Item reports a finding.
func (e *Emitter) Item(it Item) {
	_, category, _ := strings.Cut(it.Check, "/")
	d := analysis.Diagnostic{Category: category, Message: it.Message, URL: check.URL(it.Check)}
	if it.Check == gapCategory {
		d.URL = aboutGaps
	}
	d.Pos, d.End = e.files.Range(it.Pos)
	for _, r := range it.Places() {
		start, end := e.files.Range(r.Pos)
		d.Related = append(d.Related, analysis.RelatedInformation{Pos: start, End: end, Message: r.Message})
	}
	if it.Fix != nil {
		fix := analysis.SuggestedFix{Message: it.Fix.Message}
		for _, edit := range it.Fix.Edits {
			tf := e.pass.Fset.File(e.files.File(edit.File).FileStart)
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: tf.Pos(edit.Start), End: tf.Pos(edit.End), NewText: []byte(edit.New)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	e.pass.Report(d)
}

// Problem reports a problem. A diagnostic is the only form that every driver shows and survives. One that
// has no place in the package stands at a package clause.
func (e *Emitter) Problem(p Problem) {
	d := analysis.Diagnostic{Category: "error", Message: p.Message, URL: troubleshooting}
	if f := e.files.File(p.Pos.File); f != nil && !source.Generated(e.pass.Fset, f) {
		d.Pos, d.End = e.files.Range(p.Pos)
	} else {
		d.Pos = e.packageClause()
	}
	if d.Pos.IsValid() {
		e.pass.Report(d)
	}
}

// packageClause prefers a file that is not generated, since hosts hide what is reported in those.
func (e *Emitter) packageClause() token.Pos {
	pos := token.NoPos
	for _, f := range e.pass.Files {
		if !f.Package.IsValid() {
			continue
		}
		if pos = f.Package; !source.Generated(e.pass.Fset, f) {
			break
		}
	}
	return pos
}
