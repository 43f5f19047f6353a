package gate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// describeNewRoutes restates an old finding for its new routes, of which the first is the most severe.
func describeNewRoutes(it report.Item, routes []report.Route) report.Item {
	first := routes[0]
	it.Level, it.Fails, it.Calls, it.Kind = first.Level, first.Fails, first.Calls, cmp.Or(first.Kind, it.Kind)
	if first.Message != "" {
		if first.Pos != it.Pos {
			it.Fix = nil // it edits the site of an old route
		}
		it.Pos, it.Message, it.Related = first.Pos, first.Message, first.Related
	}
	var callers []report.Related
	for _, r := range routes {
		message := fmt.Sprintf("%s newly reaches this fault", r.Calls[0].Func)
		if r.Kind != "" {
			message += " with " + report.Noun(r.Kind)
		}
		if caller := (report.Related{Pos: r.Calls[0].Pos, Message: message}); !slices.Contains(callers, caller) {
			callers = append(callers, caller)
		}
	}
	it.Related = append(callers, it.Related...)
	return it
}
