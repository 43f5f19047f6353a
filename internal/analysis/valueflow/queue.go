package valueflow

import (
	"iter"
	"slices"
)

// Queue holds the values that a walk has yet to visit, and lets each in once.
type Queue struct {
	list []*Value
	has  map[*Value]bool // made once the list is long
}

// short is the length up to which a list is quicker to search than a map is to keep.
const short = 32

// Add queues the values that have not been queued before.
func (q *Queue) Add(values ...*Value) {
	for _, v := range values {
		if q.has[v] || q.has == nil && slices.Contains(q.list, v) {
			continue
		}
		if len(q.list) == short {
			q.has = map[*Value]bool{}
			for _, old := range q.list {
				q.has[old] = true
			}
		}
		if q.list = append(q.list, v); q.has != nil {
			q.has[v] = true
		}
	}
}

// All yields the values in order, those that are added meanwhile included.
func (q *Queue) All(yield func(*Value) bool) {
	for i := 0; i < len(q.list) && yield(q.list[i]); i++ {
	}
}

// Chain yields the one value that v may be, then likewise the argument from which a call has made that, and so on.
func (v *Value) Chain(pick func(args []*Value) *Value) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		var links Queue
		links.Add(v)
		for link := range links.All {
			if link = link.Only(); link == nil || !yield(link) {
				return
			}
			if link.Call != nil && len(link.Call.Args) > 0 {
				links.Add(pick(link.Call.Args))
			}
		}
	}
}

// Receiver picks the receiver, or else the first argument, for Chain.
func Receiver(args []*Value) *Value { return args[0] }
