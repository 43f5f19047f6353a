package report

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// The analysis of a package does not see its importers, so it reports an Update in an exported helper as having no
// retry. The command sees the importers too, and overrules the finding if every known caller retries.

// UpdateCall is a call chain from the root of a trace to an Update.
type UpdateCall struct {
	Updater      source.Pos   // the function that sends the Update
	Root         source.Pos   // the function at which the chain starts
	IsEntryPoint bool         // a framework calls Root, whatever other callers it has
	Imported     []source.Pos // the functions of other packages in the chain
	IsHandled    bool         // the chain has a retry or an apply path
}

// RecordUpdateCall records the call chain to the Update w, for ApplyCallerRetries.
func (p *Pass) RecordUpdateCall(w *model.Write, isHandled bool) {
	call := UpdateCall{Updater: w.At.F.Fn.Pos, Root: w.In.Root.Fn.Pos, IsEntryPoint: w.In.IsEntryPoint(), IsHandled: isHandled}
	for at := range w.At.Stack {
		if !p.Model.Owns(at.F) && p.Model.IsOwnCode(at.F) {
			call.Imported = append(call.Imported, at.F.Fn.Pos)
		}
	}
	if !isHandled || call.Imported != nil {
		p.updateCalls = append(p.updateCalls, call)
	}
}

// getUpdater returns the function that sends the Update of a claim of the policy check, and else the zero value.
func (c *Claim) getUpdater() source.Pos {
	if c.check != check.Policy || c.write == nil {
		return source.Pos{}
	}
	return c.write.At.F.Fn.Pos
}

// ApplyCallerRetries overrules each finding of the policy check if, in results, every call chain to its Update that has
// no retry is only the tail of an importer's chain.
func (s *Summary) ApplyCallerRetries(results []*Result) {
	callsByUpdater := map[source.Pos][]UpdateCall{}
	for _, r := range results {
		for _, call := range r.UpdateCalls {
			callsByUpdater[call.Updater] = append(callsByUpdater[call.Updater], call)
		}
	}
	for i := range s.Findings {
		calls := callsByUpdater[s.Findings[i].Updater]
		lacksRetry := func(call UpdateCall) bool {
			hasCaller := slices.ContainsFunc(calls, func(outer UpdateCall) bool { return slices.Contains(outer.Imported, call.Root) })
			return !call.IsHandled && (call.IsEntryPoint || !hasCaller)
		}
		if len(calls) > 0 && !slices.ContainsFunc(calls, lacksRetry) {
			s.Findings[i].Overruled = true
		}
	}
}
