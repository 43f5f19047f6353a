// Package kindmap shows, for each kind, which controllers watch it and which write it. As JSON, a map can be saved and read back.
package kindmap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/output"
)

// Map is an operator, arranged by kind.
type Map struct {
	Version     int          `json:"version"`
	Source      string       `json:"source"` // the import path of the folder that places are relative to
	Kinds       []*Kind      `json:"kinds"`
	Controllers []Controller `json:"controllers"`
	OtherWrites []Write      `json:"otherWrites"` // those that no controller or webhook leads to
	narrowed    bool
}

// Controller is a controller or a webhook, and the place at which it starts. Its name is unique in the map.
type Controller struct {
	Name     string         `json:"name"`
	Package  string         `json:"package"`
	Role     inventory.Role `json:"role"`
	RunsAs   string         `json:"runsAs,omitempty"` // the name in its logs and events
	Resync   string         `json:"resync,omitempty"` // how often a timer starts a pass, in words
	Requeues []Requeue      `json:"requeues,omitempty"`
	Stock    bool           `json:"stock,omitempty"` // it comes ready-made from a library
	output.Place
	Origin
	AsRival *Rival `json:"asRival,omitempty"`
}

// Origin says where a part of a map comes from.
type Origin struct {
	SavedIn string `json:"savedIn,omitempty"` // the Source of the saved map, with which its places then start
}

// Requeue is a place at which a pass asks for another.
type Requeue struct {
	When string `json:"when"` // in words
	output.Place
}

// Kind is one kind and its edges.
type Kind struct {
	Name string `json:"name"` // as short as is unique in the map
	API
	SharedObject bool    `json:"sharedObject"` // several controllers change the main resource
	SharedStatus bool    `json:"sharedStatus"` // several controllers change the status
	Watches      []Watch `json:"watches"`
	Writes       []Write `json:"writes"`
}

// API holds the names of a kind.
type API struct {
	Type string `json:"type"` // "import/path.Kind"; empty for all that are unknown
	kindname.Resource
	ShortNames []string `json:"shortNames,omitempty"`
}

// IsSpelt reports whether a name stands for the kind: as it does for kubectl, or as "Kind" after any part of its import path.
func (a API) IsSpelt(name string) bool {
	return kindname.Matches(name, a.fullName()) || a.Type != "" && a.Resource.IsSpelt(name, a.Type, a.ShortNames)
}

// fullName returns the kind's name with its import path.
func (a API) fullName() string { return cmp.Or(a.Type, "unknown") }

// Watch is an edge from a kind to a controller.
type Watch struct {
	Controller string `json:"controller"`
	Filtered   bool   `json:"filtered"`
	Assumed    bool   `json:"assumed"`
	Passes     string `json:"passes"` // what gets through, in words
	output.Place
}

// Write is an edge from a controller to a kind. See inventory.Write for the fields that it shares.
type Write struct {
	Controller string `json:"controller"`
	Verb       string `json:"verb"`
	Status     bool   `json:"status"`
	Guarded    bool   `json:"guarded"` // it is not shown to be sent when nothing has changed
	Wakes      bool   `json:"wakes"`   // the controller's own watch sees it
	output.Place
	API
	Origin

	Guard       inventory.Guard `json:"guard,omitempty"`
	Creates     bool            `json:"creates,omitempty"`
	ByHelper    bool            `json:"byHelper,omitempty"`
	Subresource bool            `json:"otherSubresource,omitempty"` // it goes to one other than the status, or to one that is not known
	Namespace   string          `json:"namespace,omitempty"`
	Names       []string        `json:"names,omitempty"`
	Fields      []Field         `json:"fields"`
	Complete    bool            `json:"fieldsComplete"`
	Replaces    bool            `json:"replaces,omitempty"`
	Manager     string          `json:"fieldManager,omitempty"`
	Binaries    []string        `json:"binaries,omitempty"`
	Calls       []Call          `json:"calls"` // from the start of the controller to the write
	Findings    []Finding       `json:"findings,omitempty"`
}

// Field is a part of the object that a write's code sets, and where it does so.
type Field struct {
	Path string `json:"path"`
	How  string `json:"how"`
	output.Place
}

// Call is a link in a chain of calls.
type Call struct {
	Function string `json:"function"`
	output.Place
}

// Finding is what a check reports about a write.
type Finding struct {
	Check   string `json:"check"`
	Level   string `json:"level"`
	Message string `json:"message"`
	output.Place
}

// changes reports whether w alters an object that exists, so that it could be a no-op or undo another's write.
func (w Write) changes() bool { return w.Guard != "" }

// kind returns the map's entry for a kind, which it adds if need be.
func (m *Map) kind(api API) *Kind {
	i := slices.IndexFunc(m.Kinds, func(k *Kind) bool { return k.Type == api.Type })
	if i < 0 {
		i, m.Kinds = len(m.Kinds), append(m.Kinds, &Kind{API: api, Watches: []Watch{}, Writes: []Write{}})
	}
	return m.Kinds[i]
}

// Controller returns the controller or webhook that has a name, or nil.
func (m *Map) Controller(name string) *Controller {
	if i := slices.IndexFunc(m.Controllers, func(c Controller) bool { return c.Name == name }); i >= 0 {
		return &m.Controllers[i]
	}
	return nil
}

// add adds a controller, and returns the name that it gets.
func (m *Map) add(c Controller) string {
	for name, n := c.Name, 2; m.Controller(c.Name) != nil; n++ {
		c.Name = fmt.Sprintf("%s (%d)", name, n)
	}
	m.Controllers = append(m.Controllers, c)
	return c.Name
}

// Writes yields every write.
func (m *Map) Writes(yield func(*Write) bool) {
	lists := [][]Write{m.OtherWrites}
	for _, k := range m.Kinds {
		lists = append(lists, k.Writes)
	}
	for _, list := range lists {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// arrange names and marks the kinds, and puts everything in order.
func (m *Map) arrange() {
	var types []string
	for _, k := range m.Kinds {
		types = append(types, k.Type)
	}
	for _, k := range m.Kinds {
		k.Name = kindname.Shortest(k.fullName(), types)
		k.arrange()
	}
	slices.SortFunc(m.Kinds, func(a, b *Kind) int {
		return cmp.Or(compareBools(a.Type == "", b.Type == ""), cmp.Compare(kindname.Spellings(a.Type)[0], kindname.Spellings(b.Type)[0]), cmp.Compare(a.Type, b.Type))
	})
	slices.SortStableFunc(m.OtherWrites, compareWrites)
}

func (k *Kind) arrange() {
	slices.SortFunc(k.Watches, func(a, b Watch) int {
		return cmp.Or(cmp.Compare(a.Controller, b.Controller), cmp.Compare(a.Describe(), b.Describe()), comparePlaces(a.Place, b.Place))
	})
	k.Watches = slices.Compact(k.Watches)
	slices.SortStableFunc(k.Writes, compareWrites)
	writers := map[bool]map[string]bool{false: {}, true: {}}
	for _, w := range k.Writes {
		if w.changes() && k.Type != "" { // two unknown kinds may well differ
			writers[w.Status][w.Controller] = true
		}
	}
	k.SharedObject, k.SharedStatus = len(writers[false]) > 1, len(writers[true]) > 1
}

func compareWrites(a, b Write) int {
	return cmp.Or(cmp.Compare(a.Controller, b.Controller), compareBools(a.Status, b.Status), cmp.Compare(a.Describe(), b.Describe()), comparePlaces(a.Place, b.Place))
}

// Narrow keeps the kinds with the given names, and the controllers that deal with them.
func (m *Map) Narrow(names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(m.Kinds, func(k *Kind) bool { return k.IsSpelt(name) }) {
			known := make([]string, len(m.Kinds))
			for i, k := range m.Kinds {
				known[i] = k.Name
			}
			return fmt.Errorf("no controller watches or writes %q; the map has %s", name, cmp.Or(strings.Join(known, ", "), "no kinds"))
		}
	}
	m.narrowed = true
	m.Kinds = slices.DeleteFunc(m.Kinds, func(k *Kind) bool { return !slices.ContainsFunc(names, k.IsSpelt) })
	m.OtherWrites = slices.DeleteFunc(m.OtherWrites, func(w Write) bool { return !slices.ContainsFunc(names, w.IsSpelt) })
	m.Controllers = slices.DeleteFunc(m.Controllers, func(c Controller) bool {
		return !slices.ContainsFunc(m.Kinds, func(k *Kind) bool {
			return slices.ContainsFunc(k.Watches, func(w Watch) bool { return w.Controller == c.Name }) ||
				slices.ContainsFunc(k.Writes, func(w Write) bool { return w.Controller == c.Name })
		})
	})
	return nil
}

func comparePlaces(a, b output.Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
