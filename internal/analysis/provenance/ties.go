package provenance

import (
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Sort is a sort of listed objects, or of what is made from them, by fields that two of them can share.
type Sort struct {
	At      valueflow.Point
	Keys    []field.Path // the last step of each field that is compared
	Assumed bool         // it is not known that two can

	before *Disorder
	gaps   []tristate.Gap // why it is unknown whether the keys are fields of the listed objects
}

// By names the keys in a message.
func (s *Sort) By() string {
	names := make([]string, len(s.Keys))
	for i, key := range s.Keys {
		names[i] = key.String()
	}
	return strings.Join(names, " and ")
}

func (s *Step) places() []valueflow.Loc {
	if s.Value != nil {
		return s.Value.Locs
	}
	return []valueflow.Loc{s.Loc}
}

// IsSorted reports whether the step is to a slice that gets sorted with no ties, or is copied into one.
func (s *Step) IsSorted() bool {
	places, read := s.places(), s.now
	if v := s.Value; v != nil && v.Call.Names(catalog.SliceCopy) {
		places, read = v.Call.Args[0].Locs, valueflow.Point{}
	}
	return isSortedBy(places, read) && tiedSort(places) == nil
}

// isSortedBy reports whether a sort of the slice at some places comes before a point, and after all that is appended to it.
// An invalid point stands for any time.
func isSortedBy(places []valueflow.Loc, read valueflow.Point) bool {
	var first, last valueflow.Point
	for _, l := range places {
		if !l.IsSorted() {
			continue
		}
		if !l.Object.At.IsValid() {
			return true
		}
		t := l.Object.At.F.Graph
		sorts := sortsByPlace.Get(t, t, indexSorts)[l]
		if sorts == nil {
			return true
		}
		if !first.IsValid() || sorts[0].At.Before(first) {
			first = sorts[0].At
		}
		if at := sorts[len(sorts)-1].At; last.Before(at) {
			last = at
		}
	}
	isAppendedLater := func(l valueflow.Loc) bool {
		at := l.Object.At
		return at.IsValid() && at.Instr().Op == ir.Append && last.Before(at)
	}
	isReadEarlier := read.Seq() > 0 && read.Before(first)
	return first.IsValid() && !isReadEarlier && !slices.ContainsFunc(places, isAppendedLater)
}

var (
	sortsByPlace valueflow.Memo[*valueflow.Graph, map[valueflow.Loc][]*valueflow.Call]
	ties         valueflow.Memo[*valueflow.Graph, map[*valueflow.Call]*Sort]
)

// tiedSort returns the sort of the slice at some places, if there is only one and it leaves ties.
func tiedSort(places []valueflow.Loc) *Sort {
	i := slices.IndexFunc(places, valueflow.Loc.IsSorted)
	if i < 0 || !places[i].Object.At.IsValid() {
		return nil
	}
	t := places[i].Object.At.F.Graph
	sorts := sortsByPlace.Get(t, t, indexSorts)[places[i]]
	if len(sorts) != 1 {
		return nil
	}
	known := ties.Get(t, t, func(*valueflow.Graph) map[*valueflow.Call]*Sort { return map[*valueflow.Call]*Sort{} })
	if _, ok := known[sorts[0]]; !ok {
		known[sorts[0]] = nil // the slice may be among its own sources
		known[sorts[0]] = tiesOf(sorts[0])
	}
	return known[sorts[0]]
}

func indexSorts(t *valueflow.Graph) map[valueflow.Loc][]*valueflow.Call {
	sorts := map[valueflow.Loc][]*valueflow.Call{}
	for _, c := range t.Calls {
		if c.Effect.Role == catalog.Sort && len(c.Args) > 0 {
			for _, l := range c.Operands()[0].Locs {
				sorts[l] = append(sorts[l], c)
			}
		}
	}
	return sorts
}

func tiesOf(call *valueflow.Call) *Sort {
	keys, byText := comparedFields(call)
	if len(keys) == 0 || slices.Contains(keys, field.UID.Last()) {
		return nil
	}
	sorted := call.Operands()[0]
	before := orderSearch{}.beforeSort(sorted)
	if before == nil || before.List == nil || before.Sort != nil {
		return nil
	}
	sort := &Sort{At: call.At, Keys: keys, before: before}
	if !slices.Contains(keys, field.Name.Last()) {
		if sorted.Type.Kind == "" {
			return nil // a field of the code's own struct may hold the name
		}
		// A field may be unique by agreement, as the second of creation cannot be.
		sort.Assumed = byText || !slices.Contains(keys, field.CreationTimestamp.Last())
		return sort
	}
	if sorted.Type.Kind == "" {
		isOwnName := holdsNamespace(sorted)
		if isOwnName.IsNo() {
			return nil
		}
		sort.gaps = isOwnName.Gaps
	}
	if len(keys) > 1 || !spansNamespaces(before.List) {
		return nil
	}
	if !catalog.IsNamespaced(before.List.Effect.Kind) && !readsNamespace(before.List) {
		return nil
	}
	return sort
}

// comparedFields lists the fields that a sort's function reads, and says whether one is a string. It lists none if
// the function hands the items to code that is not followed.
func comparedFields(call *valueflow.Call) (keys []field.Path, byText bool) {
	add := func(path field.Path, t *ir.Type) {
		key := path.Before(catalog.WrappedTime).Last()
		if isLeaf := t.Shape != ir.Slice && key != field.Meta && key != field.Spec && key != field.Status; isLeaf && key != "" && !slices.Contains(keys, key) {
			keys, byText = append(keys, key), byText || t.Text
		}
	}
	for _, top := range call.Frames {
		for f := range top.Walk {
			for i, in := range f.Fn.Code {
				i := int32(i)
				callee := f.Fn.CalleeOf(i)
				switch {
				case in.Op == ir.CallVar, in.Op == ir.Lookup:
					return nil, false
				case in.Op == ir.Project, in.Op == ir.Field && field.Path(in.Text).EndsIn(field.CreationTimestamp.Last()):
					add(field.Path(in.Text), f.Fn.TypeOf(i))
				case in.Op == ir.Load && f.Fn.Code[in.Args[0]].Op == ir.Field:
					add(field.Path(f.Fn.Code[in.Args[0]].Text), f.Fn.TypeOf(i))
				case in.Op != ir.Call:
				case callee.Effect.Role == catalog.Get:
					add(field.Path(callee.Effect.Path), f.Fn.TypeOf(i))
				case slices.ContainsFunc(in.Args, func(a int32) bool { return f.Fn.TypeOf(a).Object || f.Fn.TypeOf(a).Shape == ir.Interface }):
					if inner := f.CallAt(i); inner == nil || len(inner.Frames) == 0 {
						return nil, false
					}
				}
			}
		}
	}
	return keys, byText
}

// holdsNamespace answers whether the elements of a slice may be given both the name and the namespace of an object.
func holdsNamespace(list *valueflow.Value) tristate.Answer {
	holds := func(path field.Path) tristate.Answer {
		found := false
		missed := Sources(list, list.At, func(s *Step) bool {
			isField := s.Value != nil && s.Value.Is == valueflow.Initial && s.Value.From[0].Path.EndsIn(path)
			found = found || isField && s.Path.EndsIn(path.Last())
			return !found && (s.Value == nil || s.Value.Is != valueflow.Initial)
		})
		return tristate.Bool(found).Or(missed)
	}
	return holds(field.Name).And(holds(field.Namespace))
}

// spansNamespaces reports whether nothing keeps a List to one namespace.
func spansNamespaces(list *valueflow.Call) bool {
	if !list.Effect.Is(catalog.MaybeCached) {
		return !list.Names(catalog.NamespacedLists)
	}
	options, complete := list.Rest()
	return complete && !slices.ContainsFunc(options, func(o *valueflow.Value) bool { return !catalog.LabelOptions.Has(o.Type.Name) })
}

// readsNamespace reports whether the code reads the namespace of an object of the listed kind, which shows that it has one.
func readsNamespace(list *valueflow.Call) bool {
	for f := range list.At.F.Graph.Root.Walk {
		for i := range int32(len(f.Fn.Code)) {
			if v := f.Value(i); v != nil && v.Type.Text && slices.ContainsFunc(v.Leaves(), func(l *valueflow.Value) bool {
				return l.Is == valueflow.Initial && l.Args[0].Call == list && l.From[0].Path.EndsIn(field.Namespace)
			}) {
				return true
			}
		}
	}
	return false
}

// showsTies answers whether a step may hold more of the listed objects than the keys, so that two that are tied look different.
func (s *Sort) showsTies(step *Step) tristate.Answer {
	shows := false
	missed := Sources(step.Value, step.Value.At, func(o *Step) bool {
		v := o.Value
		if v == nil || shows {
			return !shows
		}
		if v.Is == valueflow.Initial && v.Args[0].Call == s.before.List && v.From[0].Path.Has(field.Elem) {
			shows = !slices.Contains(s.Keys, v.From[0].Path.Before(catalog.WrappedTime).Last())
			return false
		}
		return v.Is != valueflow.OrderFree && v.Is != valueflow.Opaque
	})
	return tristate.Bool(shows).Or(missed)
}
