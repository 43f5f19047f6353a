package inventory

import (
	"regexp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

const anyText = "*"

var (
	formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z]`)
	wildcards  = regexp.MustCompile(`\*+`)
)

// history returns that of the written object, as far as it bears on its name.
func history(w *valueflow.Write) *provenance.History {
	if w.Effect.Is(catalog.Mutates) { // the helper reads by the name that it is handed
		return provenance.ComputeLocationHistory(w.Object.Locs, w.At)
	}
	return provenance.ComputeHistory(w)
}

// namespace returns that of the written object, if the code gives it a constant one.
func namespace(w *valueflow.Write) (name string) {
	if w.Object != nil && !w.Implicit && history(w).FromScratch() {
		name, _ = w.Object.Scalar(field.Namespace, w.At).Const()
	}
	return name
}

// names returns patterns for all the names that the written object may have, or nil if it may have any.
func (d *describer) names(w *valueflow.Write) []string {
	all, known := d.named[w]
	if !known {
		all = tidy(d.findNames(w))
		d.named[w] = all
	}
	return all
}

func (d *describer) findNames(w *valueflow.Write) (all []string) {
	if w.Object == nil || w.Implicit {
		return nameArgument(w)
	}
	h := history(w)
	isNamedHere := h.Built || slices.ContainsFunc(h.Changes, func(c provenance.Change) bool { return c.Path == field.Name })
	if isNamedHere {
		all = givenNames(w)
	}
	for _, from := range h.Origins {
		switch isGet := from.Is == valueflow.Fetched && from.Call.Effect.Verb != catalog.List && len(from.Call.Args) > 0; {
		case isGet:
			all = append(all, patterns(provenance.NameRead(from.Call), from.At, 0)...)
		case from.Is == valueflow.Derived && catalog.ApplyConfigurations.Has(from.Type.Name) && len(from.Args) > 0:
			all = append(all, patterns(from.Args[0], from.At, 0)...)
		case from.Is == valueflow.Reply && from.Call.Write != nil && from.At.Before(w.At):
			theirs := d.names(from.Call.Write)
			if theirs == nil {
				return nil
			}
			all = append(all, theirs...)
		case !isNamedHere:
			return nil
		}
	}
	return all
}

// nameArgument returns the patterns of the name that a typed client's Patch or Delete is handed.
func nameArgument(w *valueflow.Write) []string {
	if w.Implicit || w.Verb != catalog.Patch && w.Verb != catalog.Delete {
		return nil
	}
	var texts []*valueflow.Value
	for _, arg := range w.Operands() {
		if arg.Type.Text && arg.Type.Name == "" || arg.Type.Name == "string" {
			texts = append(texts, arg)
		}
	}
	if len(texts) != 1 { // some clients take a namespace too
		return nil
	}
	return patterns(texts[0], w.At, 0)
}

// givenNames returns the patterns of the name that the code puts in an object, or has the server make.
func givenNames(w *valueflow.Write) (all []string) {
	for _, leaf := range w.Object.Scalar(field.Name, w.At).Leaves() {
		switch {
		case leaf.IsZero() && w.Verb == catalog.Create:
			for _, prefix := range patterns(w.Object.Scalar(field.GenerateName, w.At), w.At, 0) {
				all = append(all, prefix+anyText)
			}
		case !leaf.IsZero():
			all = append(all, patterns(leaf, w.At, 0)...)
		}
	}
	return all
}

// patterns returns what a string may be, with anyText for the parts that are not constant.
func patterns(v *valueflow.Value, before valueflow.Point, depth int) (all []string) {
	one := func(part *valueflow.Value, before valueflow.Point) string {
		if these := patterns(part, before, depth+1); len(these) == 1 {
			return these[0]
		}
		return anyText
	}
	for _, leaf := range v.Leaves() {
		text, isConstant := leaf.Const()
		switch {
		case isConstant:
		case !leaf.At.Before(before) || before.Limit(tristate.Copies, depth) != nil: // as is a text that a loop builds up
			text = anyText
		case leaf.IsConcatenation():
			text = one(leaf.Args[0], leaf.At) + one(leaf.Args[1], leaf.At)
		case leaf.Call.Names(catalog.Formatters) && leaf.Type.Shape == ir.Scalar:
			text = formatVerb.ReplaceAllString(one(leaf.Call.Args[0], leaf.At), anyText)
		default:
			text = anyText
		}
		if !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return all
}

// tidy sorts some patterns, and returns nil if any name fits them.
func tidy(all []string) []string {
	for i, pattern := range all {
		name := pattern[strings.LastIndexByte(pattern, '/')+1:] // the key of a cache has the namespace before it
		if all[i] = wildcards.ReplaceAllString(name, anyText); strings.Trim(name, anyText+"-.") == "" {
			return nil
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// splitName returns the parts of "namespace/name", either of which may be empty.
func splitName(object string) (namespace string, names []string) {
	namespace, name, _ := strings.Cut(object, "/")
	return namespace, tidy([]string{name})
}
