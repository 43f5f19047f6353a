package valueflow

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

var indirectEscapes Memo[*Graph, map[*Object]*Call]

// findIndirectEscape returns the first unresolved call that may modify o through a pointer or a closure stored in one of
// its arguments, or nil. The store log only records what a call may do to the arguments themselves.
func (g *Graph) findIndirectEscape(o *Object) *Call {
	return indirectEscapes.Get(g, g, func(*Graph) map[*Object]*Call {
		escapes, isVisited := map[*Object]*Call{}, map[*Object]bool{}
		var visitStores func(*Object, *Call)
		var visitValue func(*Value, *Call)
		visitStores = func(holder *Object, c *Call) {
			if !isVisited[holder] {
				isVisited[holder] = true
				for _, s := range holder.stores {
					if s.How.IsEdit() {
						visitValue(s.Value, c)
					}
				}
			}
		}
		visitValue = func(v *Value, c *Call) {
			if v.Is == Function {
				for _, captured := range v.Args {
					visitValue(captured, c)
				}
			}
			for _, l := range v.Locs {
				if v.Type.Shape != ir.Struct && escapes[l.Object] == nil { // a struct is copied
					escapes[l.Object] = c
				}
				visitStores(l.Object, c)
			}
		}
		for _, s := range g.Stores {
			if c := s.Value.Call; s.How == Escape && c != nil && s.Value.Role() == catalog.Unknown {
				visitStores(s.Loc.Object, c)
			}
		}
		return escapes
	})[o]
}
