package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// NameRead returns the name that a read asks for.
func NameRead(read *valueflow.Call) *valueflow.Value {
	key := read.Operands()[0]
	if key.Type.Shape == ir.Struct {
		return key.Scalar(catalog.KeyNameField, read.At)
	}
	return key
}

// ReadName returns the constant name under which the object was read, or "".
func (h *History) ReadName() string {
	if len(h.Origins) != 1 || h.Origins[0].Is != valueflow.Fetched || len(h.Origins[0].Call.Args) == 0 {
		return ""
	}
	name, _ := NameRead(h.Origins[0].Call).Const()
	return name
}

// ObjectName returns "namespace/name" for the object that is written, or "". A part that is the name or
// namespace of another object is written "$Kind.Field".
func ObjectName(w *valueflow.Write) string {
	namespace, name := w.Object.Scalar(field.Namespace, w.Sent), w.Object.Scalar(field.Name, w.Sent)
	if givenName, givenNamespace, ok := w.Object.GetConstructorKey(); ok {
		name, namespace = givenName, givenNamespace
	}
	x, okX := w.Graph().SpellPortably(namespace)
	y, okY := w.Graph().SpellPortably(name)
	if !okX || !okY || y == "" {
		return ""
	}
	return x + "/" + y
}

// FreshName answers whether the object that is written gets a name that differs on each call.
func FreshName(w *valueflow.Write) tristate.Answer {
	const made = "the name is made here"
	at, isRandom := findRandomName(w)
	if isRandom.IsYes() {
		return tristate.True(at.Pos(), made)
	}
	for _, c := range ComputeHistory(w).Changes {
		if c.Path == field.GenerateName && !c.Value.IsZero() && (c.Value.Is != valueflow.Initial || isOnlyName(c.Value, w)) {
			return tristate.True(c.At.Pos(), made)
		}
	}
	// A call that is handed the object, and is not followed, is not taken to clear the prefix.
	for _, prefix := range w.Object.Scalar(field.GenerateName, w.Sent).Leaves() {
		isSet := prefix.Is == valueflow.Constant && !prefix.IsZero() || prefix.Is == valueflow.Binary || prefix.Is == valueflow.Derived || isOnlyName(prefix, w)
		if isSet && ComputeHistory(w).FromScratch() {
			return tristate.True(prefix.At.Pos(), made)
		}
	}
	return isRandom
}

// isOnlyName reports whether a prefix is the name of another object, which is never empty, and the written one has no name
// of its own. Any other field that is copied, such as a template's prefix, is often unset.
func isOnlyName(prefix *valueflow.Value, w *valueflow.Write) bool {
	isName := prefix.Is == valueflow.Initial && prefix.From[0].Path.EndsIn(field.Name)
	return isName && slices.ContainsFunc(w.Object.Scalar(field.Name, w.Sent).Leaves(), (*valueflow.Value).IsZero)
}

// findRandomName answers whether a name must have a random part, and returns where it gets it.
// One that is random only on some paths is a fallback, as after a collision.
func findRandomName(w *valueflow.Write) (at valueflow.Point, isRandom tristate.Answer) {
	var missed tristate.Answer
	for _, name := range w.Object.Scalar(field.Name, w.Sent).Leaves() {
		exists := name.Is == valueflow.Initial && name.From[0].Object.Kind == w.Kind
		if name.IsZero() || exists {
			continue
		}
		at = valueflow.Point{}
		rest := Sources(name, w.Sent, func(s *Step) bool {
			v := s.Value
			if v != nil && v.Role() == catalog.Random {
				at = v.At
			}
			return !at.IsValid() && (v == nil || v.Is != valueflow.Opaque && v.Is != valueflow.OrderFree)
		})
		if !at.IsValid() {
			if rest.IsNo() {
				return at, rest
			}
			missed = missed.Or(rest)
		}
	}
	if !missed.IsNo() {
		return at, missed
	}
	return at, tristate.Bool(at.IsValid())
}
