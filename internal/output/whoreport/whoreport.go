// Package whoreport says which code may write a resource, one object of it or one field, and what wakes that code.
package whoreport

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/suggest"
	"github.com/conflictlint/conflictlint/internal/output/kindmap"
)

// Question is what the user has asked about.
type Question struct {
	Resource string `json:"resource"`
	Name     string `json:"name,omitempty"`
	Field    string `json:"field,omitempty"`
}

// target matches "resource/name", and `resource "name"` as the server's errors have it. The resource may be a kind with its import path.
var target = regexp.MustCompile(`^((?:[\w.-]+/)*v\d\w*\.[A-Za-z]\w*|\w[\w.-]*)(?:/([^/\s]+)|\s+"?([^/\s"]+)"?)?$`)

// Ask reads a question.
func Ask(object, field string) (Question, error) {
	m := target.FindStringSubmatch(strings.TrimSpace(object))
	if m == nil {
		return Question{}, fmt.Errorf("%q is not RESOURCE or RESOURCE/NAME, as in: conflictlint who configmaps/ca-bundle", object)
	}
	return Question{m[1], m[2] + m[3], strings.TrimSpace(field)}, nil
}

// Answer lists the writers, those that surely fit first.
type Answer struct {
	Question
	Writers []*Writer `json:"writers"`

	meant []kindname.Resource // those that the question stands for, as far as that is known
	onMap []string
}

// Writer is a controller, a webhook or a function, and those of its writes that fit.
type Writer struct {
	kindmap.Controller
	Binaries []string `json:"binaries,omitempty"`
	Watches  []Watch  `json:"watches"`
	Writes   []Write  `json:"writes"`
}

// Watch is a kind that wakes a writer.
type Watch struct {
	kindmap.API
	kindmap.Watch
}

// Write is a write that fits.
type Write struct {
	*kindmap.Write
	Possible bool     `json:"possible"`          // it fits only for all that is known
	Unknown  []string `json:"unknown,omitempty"` // which of "kind", "name" and "fields" leave that open

	asked     []kindmap.Field // those of its fields that the question is about
	setsAsked bool            // the question names a field, and the write surely sets it
}

func (w *Writer) isPossible() bool { return w.Writes[0].Possible }

// New answers a question from a map.
func New(m *kindmap.Map, q Question) *Answer {
	a := &Answer{Question: q, Writers: []*Writer{}, meant: kindname.Common(q.Resource)}
	for _, k := range m.Kinds {
		a.meet(k.API)
	}
	for _, w := range m.OtherWrites {
		a.meet(w.API)
	}
	writers := map[string]*Writer{}
	for w := range m.Writes {
		fit, ok := a.fit(m, w)
		if !ok {
			continue
		}
		key := w.SavedIn + " " + w.Controller
		if writers[key] == nil {
			writers[key] = writerOf(m, w)
			a.Writers = append(a.Writers, writers[key])
		}
		writers[key].Writes = append(writers[key].Writes, fit)
	}
	for _, w := range a.Writers {
		slices.SortStableFunc(w.Writes, compareWrites)
	}
	slices.SortFunc(a.Writers, func(a, b *Writer) int {
		return cmp.Or(compareWrites(a.Writes[0], b.Writes[0]), cmp.Compare(a.Name, b.Name), cmp.Compare(a.SavedIn, b.SavedIn))
	})
	return a
}

// compareWrites puts first the writes of which most is known, and among those the ones that a check faults.
func compareWrites(a, b Write) int {
	rank := func(w Write) int {
		rank := 2 * len(w.Unknown)
		if slices.Contains(w.Unknown, "kind") {
			rank += 8
		}
		if !w.IsFaulted() {
			rank++
		}
		return rank
	}
	return rank(a) - rank(b)
}

func (a *Answer) fit(m *kindmap.Map, w *kindmap.Write) (fit Write, ok bool) {
	fit = Write{Write: w, asked: w.Fields}
	fits := func(what string, is tristate.Truth) bool {
		if is == tristate.Unknown {
			fit.Possible, fit.Unknown = true, append(fit.Unknown, what)
		}
		return is != tristate.No
	}
	ok = fits("kind", a.isKind(w.API)) && (a.Name == "" || fits("name", w.HasName("", a.Name)))
	if ok && a.Field != "" {
		var sets tristate.Truth
		fit.asked, sets = m.Sets(w, a.Field)
		ok, fit.setsAsked = fits("fields", sets), sets == tristate.Yes
	}
	return fit, ok
}

// isKind answers whether a kind is the one that is asked about.
func (a *Answer) isKind(api kindmap.API) tristate.Truth {
	switch {
	case api.Type != "" && api.IsSpelt(a.Resource), api.IsKnown() && slices.Contains(a.meant, api.Resource):
		return tristate.Yes
	case api.Plural != kindname.Any, a.meant != nil && !slices.ContainsFunc(a.meant, api.MayBe):
		return tristate.No
	case catalog.IsPlaceholder(api.Type) && kindname.Common(a.Resource) != nil: // it stands for a custom kind
		return tristate.No
	}
	return tristate.Unknown
}

// meet takes note of a kind on the map.
func (a *Answer) meet(api kindmap.API) {
	if api.Type != "" && api.IsSpelt(a.Resource) {
		a.meant = append(a.meant, api.Resource)
	}
	if api.Plural != kindname.Any {
		a.onMap = append(a.onMap, api.String())
	}
}

// UnknownResource returns an error if the question is about no resource that is known, and so may be misspelt.
func (a *Answer) UnknownResource() error {
	if a.meant != nil {
		return nil
	}
	return fmt.Errorf("no code in sight names the resource %q%s", a.Resource, suggest.Hint(a.Resource, a.onMap))
}

func writerOf(m *kindmap.Map, w *kindmap.Write) *Writer {
	writer := &Writer{Binaries: w.Binaries, Watches: []Watch{}}
	c := m.Controller(w.Controller)
	if c == nil || c.SavedIn != w.SavedIn {
		start := w.Place
		if len(w.Calls) > 0 {
			start = w.Calls[0].Place
		}
		writer.Controller = kindmap.Controller{Name: w.Controller, Role: inventory.Function, Place: start, Origin: w.Origin}
		return writer
	}
	writer.Controller = *c
	writer.AsRival = nil
	for _, k := range m.Kinds {
		for _, watch := range k.Watches {
			if watch.Controller == c.Name {
				writer.Watches = append(writer.Watches, Watch{k.API, watch})
			}
		}
	}
	return writer
}
