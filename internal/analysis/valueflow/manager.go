package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// managerOf returns the constant field manager that a client gives its writes, or "".
func (t *builder) managerOf(client *Value) (name string) {
	var links Queue
	links.Add(client)
	for v := range links.All {
		switch {
		case v.Call.Names(catalog.ManagedClients):
			name, _ = v.Call.Args[1].Const()
			return name
		case v.Is == Initial && v.Text != "":
			stored := t.Library.Stored(v.Text, t.Unit)
			if len(stored) > 0 && !slices.ContainsFunc(stored, func(s ir.Target) bool { return s.Manager != stored[0].Manager }) {
				return stored[0].Manager
			}
		case v.Role() == catalog.SubResource:
			links.Add(v.Call.Args[0])
		case v.passesOn() && len(v.Args) == 1:
			links.Add(v.Args[0])
		}
	}
	return ""
}
