package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Seen is what the engine saw of one write, in one context.
type Seen struct {
	ID         WriteID
	Pos        source.Pos
	Call       string
	Kind       string
	Verb       catalog.Verb
	Endpoint   catalog.Endpoint
	Fields     []SeenField
	Complete   tristate.Answer // whether those are all the fields
	Controller *model.Controller
	Calls      []model.Call
	Limits     []tristate.Gap // those that its trace has passed
}

// SeenField is a field that a write's object has had changed.
type SeenField struct {
	Go, JSON string
	How      string
	Pos      source.Pos
}

// Explanation is what a run has to say about its focus.
type Explanation struct {
	Checked  bool // the focus lies in a package that was checked
	Writes   []Seen
	Verdicts []Verdict
	Nearby   []model.Call // the places in the focus's file that lead to a write, or failing that the writes of other files
}

// Explain adds what the results of one package say about the focus. It is to be called after the analyzers have run.
func (e *Explanation) Explain(focus *Focus, pkg string, m *model.Package, results []*Result) {
	e.Checked = true
	asked := map[WriteID]bool{}
	for _, r := range results {
		for _, v := range r.Verdicts {
			asked[v.Write], e.Verdicts = true, append(e.Verdicts, v)
		}
	}
	for w := range m.WritesAndTests {
		if id := idOf(pkg, w); asked[id] || focus.leadsTo(w.At) {
			e.Writes = append(e.Writes, seen(id, m, w))
		}
		for _, call := range model.CallsTo(w.At) {
			if call.Pos.File == focus.File || call.Pos == w.At.Pos() && m.Owns(w.At.F) {
				e.Nearby = append(e.Nearby, call)
			}
		}
	}
}

func seen(id WriteID, m *model.Package, w *model.Write) Seen {
	set, typ := payload.Of(w.Write), m.TypeOf(w.Kind)
	s := Seen{
		ID: id, Pos: w.At.Pos(), Call: w.Name(), Kind: w.Kind, Verb: w.Verb, Endpoint: w.Endpoint,
		Complete: set.Complete, Controller: w.In.Controller, Calls: model.CallsTo(w.At),
		Limits: slices.SortedFunc(maps.Keys(w.Graph().Limited), func(a, b tristate.Gap) int {
			return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Cause, b.Cause))
		}),
	}
	add := func(edits []payload.Edit, remark string) {
		for _, e := range slices.Backward(edits) {
			f := SeenField{e.Name(), e.Field.JSON(typ), e.How.String() + remark, e.At.Pos()}
			if !slices.Contains(s.Fields, f) {
				s.Fields = append(s.Fields, f)
			}
		}
	}
	add(set.Edits, "")
	add(set.Dropped, ", but not stored by this endpoint")
	add(set.InBase, ", but already in the base of the patch")
	return s
}

// Add joins what another package has to say.
func (e *Explanation) Add(other Explanation) {
	e.Checked = e.Checked || other.Checked
	e.Writes, e.Verdicts, e.Nearby = append(e.Writes, other.Writes...), append(e.Verdicts, other.Verdicts...), append(e.Nearby, other.Nearby...)
}
