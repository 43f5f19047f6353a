package payload

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// document gathers the edits of a patch that the code spells out: as maps, as structs of its own, or as text.
type document struct {
	w     *valueflow.Write
	edits []Edit
	gaps  []tristate.Gap
}

// readDocument returns the edits in the bytes of a patch, and whether that is all.
func readDocument(w *valueflow.Write, data *valueflow.Value) ([]Edit, tristate.Answer) {
	d := &document{w: w}
	var root field.Cursor
	if typeOf := w.Graph().TypeOf; typeOf != nil && w.Kind != "" {
		root.Type = typeOf(w.Kind)
	}
	switch {
	case root.Type == nil:
		d.lose()
	case !data.Call.Names(catalog.WireEncoders):
		d.text(root, data)
	case w.Format == valueflow.JSONPatch:
		d.operations(root, data)
	default:
		d.value(place{Cursor: root}, data.Call.Args[0], data.Call.At, data.Call.At)
	}
	slices.Reverse(d.edits)
	return d.edits, tristate.Maybe(d.gaps...).Not()
}

func (d *document) lose() {
	d.gaps = []tristate.Gap{{At: d.w.At.Pos(), Cause: tristate.Untraced, What: "the patch"}}
}

// place is a part of the patched object.
type place struct {
	field.Cursor
	key   string     // of the map's entry, if it is known
	list  field.Path // the list that it lies in
	depth int        // of the values that lie one in another
}

func (p place) step(name string) (place, bool) {
	next, ok := p.Step(name)
	switch {
	case p.IsMap():
		p.key = name
	case p.IsList() && p.list == "":
		p.list = p.Path
	}
	p.Cursor = next
	return p, ok
}

// add notes that the patch gives a place a value.
func (d *document) add(p place, v *valueflow.Value, at valueflow.Point) {
	if !at.Pos().IsValid() {
		at = d.w.At
	}
	l := valueflow.Loc{Object: &valueflow.Object{At: at, Kind: d.w.Kind}, Path: p.Path.InMemory()}
	s := &valueflow.Store{At: at, Loc: l, Value: v, Among: []valueflow.Loc{l}}
	e := Edit{Change: provenance.Change{Store: s, Path: l.Path}, Field: p.Path, w: d.w, spelled: true, list: p.list}
	switch {
	case p.IsList():
		e.How, e.list = Replaces, cmp.Or(p.list, p.Path)
	case p.IsMap(), p.IsStruct(), p.Path.EndsIn(field.Elem):
		e.How = Merges
	}
	if p.key != "" && p.Path.EndsIn(field.Elem) {
		s.Key = constant(p.key, at)
	}
	d.edits = append(d.edits, e)
}

var textType = &ir.Type{Text: true}

func constant(text string, at valueflow.Point) *valueflow.Value {
	return &valueflow.Value{Is: valueflow.Constant, Type: textType, At: at, Text: `"` + text}
}

// value reads a Go value that is put in the patch at one point, and encoded at another.
func (d *document) value(p place, v *valueflow.Value, put, now valueflow.Point) {
	built := v.Only()
	hasParts := p.IsMap() || p.IsStruct()
	if !hasParts || built == nil || !isBuiltHere(built) || put.Limit(tristate.Copies, p.depth) != nil {
		if p.Path != field.Whole {
			d.add(p, v, put)
		}
		if p.Path == field.Whole || p.Path == field.Meta { // which may hold anything, or a lock
			d.lose()
		}
		return
	}
	if built.Is == valueflow.Snapshot {
		now = built.At // a struct is copied as it stands
	}
	p.depth++
	for _, l := range built.Locs {
		for _, s := range l.Object.Stores() {
			if rest, inside := s.Loc.Path.Below(l.Path); inside && valueflow.Reaches(s.At, now) {
				d.store(p, s, rest, now)
			}
		}
	}
}

// store reads what a store puts at a path in a value that is encoded.
func (d *document) store(p place, s *valueflow.Store, path field.Path, now valueflow.Point) {
	if !s.How.IsEdit() {
		d.lose()
		return
	}
	for _, name := range strings.Split(string(path.Plain()), ".")[1:] {
		if name = "." + name; field.Path(name) == field.Elem && s.Key != nil {
			name, _ = s.Key.Const()
		} else {
			name = name[1:]
		}
		next, ok := p.step(name)
		if !ok {
			d.lose()
			return
		}
		p = next
	}
	d.value(p, s.Value, s.At, now)
}

// isBuiltHere reports whether the stores into a value are all that it holds.
func isBuiltHere(v *valueflow.Value) bool {
	isGiven := func(l valueflow.Loc) bool { return !l.Object.IsNew() }
	isConfiguration := v.Is == valueflow.Derived && catalog.ApplyConfigurations.Has(v.Type.Name)
	return len(v.Locs) > 0 && (isConfiguration || !slices.ContainsFunc(v.Locs, isGiven))
}

// operations reads an encoded list of the structs or maps of a JSON patch.
func (d *document) operations(root field.Cursor, data *valueflow.Value) {
	missed := provenance.Sources(data.Call.Args[0], data.Call.At, func(step *provenance.Step) bool {
		s := step.Store
		if s == nil || memberName(s) != "path" {
			return step.Whole
		}
		for _, o := range s.Loc.Object.Stores() {
			if memberName(o) == "op" && (s.IsPut() || indexOf(o) == indexOf(s)) {
				op, _ := o.Value.Const()
				d.operation(root, op, template(s.Value, 0), data, s.At)
			}
		}
		return false
	})
	d.lose() // even a complete search does not tell whether it has seen every operation
	d.gaps = slices.Concat(missed.Gaps, d.gaps)
}

// memberName returns, in lower case, the field or the key that a store sets.
func memberName(s *valueflow.Store) string {
	if s.IsPut() {
		return indexOf(s)
	}
	return strings.ToLower(strings.TrimPrefix(string(s.Loc.Path.Last()), "."))
}

func indexOf(s *valueflow.Store) (index string) {
	if s.Key != nil {
		index, _ = s.Key.Const()
	}
	return index
}

// operation reads one operation of a JSON patch.
func (d *document) operation(root field.Cursor, op, pointer string, v *valueflow.Value, at valueflow.Point) {
	if op == "test" {
		return
	}
	p, ok := place{Cursor: root}, op != "" && strings.HasPrefix(pointer, "/")
	for _, name := range strings.Split(pointer, "/")[1:] {
		if ok {
			p, ok = p.step(known(strings.NewReplacer("~1", "/", "~0", "~").Replace(name)))
		}
	}
	if !ok {
		d.lose()
		return
	}
	d.add(p, v, at)
}
