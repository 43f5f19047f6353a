// Package inventory describes all the code that writes to the API server, in the terms in which a cluster shows it:
// resources, names, and the fields of the JSON. It is the map's data. No check uses it, and it is worked out only on request.
package inventory

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Inventory is what a run has found.
type Inventory struct {
	Writers  []Writer            // of each package; see Distinct
	APIs     map[string]API      // by kind
	Binaries map[string][]string // for each package, the programs that it is part of
}

// Role is the way in which a writer comes to run.
type Role string

// The roles.
const (
	Controller Role = "controller"
	Webhook    Role = "webhook"  // or an admission plugin
	Function   Role = "function" // one that neither leads to: a command, a start-up step, a library's entry point
)

// Writer is a piece of code from which writes start. Whatever its role, it is described as a controller is.
type Writer struct {
	*model.Controller
	Role     Role
	Requeues []Requeue
	Sends    []Write
}

// Of describes the writers of one package.
func Of(p *model.Package, path, name string) (writers []Writer) {
	d := describer{Package: p, cursors: cursors{typeOf: p.TypeOf}, named: map[*valueflow.Write][]string{}}
	for _, c := range p.Controllers {
		w := Writer{Controller: c, Role: Controller, Sends: append(d.writes(p.WritesOf(c)), onBehalf(c)...)}
		if i := slices.IndexFunc(p.Traces, func(t *model.Trace) bool { return t.Root.Fn.Pos == c.Pos }); i >= 0 {
			w.Requeues = requeues(p, p.Traces[i])
		}
		writers = append(writers, w)
	}
	for _, t := range p.Traces {
		if t.Controller != nil || t.IsTest() {
			continue
		}
		var writes []*model.Write
		for _, w := range t.Writes {
			if !w.Fake {
				writes = append(writes, &model.Write{Write: w, In: t})
			}
		}
		fn := t.Root.Fn
		w := Writer{Controller: &model.Controller{Name: name + "." + fn.Name, Package: path, Pos: fn.Pos}, Role: Function, Sends: d.writes(writes)}
		if t.Admits() {
			w.Role, w.Sends = Webhook, append(d.mutations(t), w.Sends...)
		}
		if w.Sends != nil {
			writers = append(writers, w)
		}
	}
	return writers
}

// Distinct drops, from the writers of several packages, what is shown better elsewhere: a reconciler that another package
// registers, and a function's write that is a controller's or a webhook's, or that a caller shows with more of its context.
func Distinct(all []Writer) (kept []Writer) {
	type way struct{ call, write source.Pos }
	var controllers []*model.Controller
	called, started := map[way]bool{}, map[way]bool{}
	for _, w := range all {
		controllers = append(controllers, w.Controller)
		for _, sent := range w.Sends {
			for i, call := range sent.Calls {
				if i > 0 {
					called[way{call.Pos, sent.Pos}] = true
				} else if w.Role != Function {
					started[way{call.Pos, sent.Pos}] = true
				}
			}
		}
	}
	isShown := func(sent Write) bool {
		return called[way{sent.Calls[0].Pos, sent.Pos}] ||
			slices.ContainsFunc(sent.Calls, func(call model.Call) bool { return started[way{call.Pos, sent.Pos}] })
	}
	controllers = model.Distinct(controllers)
	for _, w := range all {
		if w.Role == Function {
			w.Sends = slices.DeleteFunc(slices.Clone(w.Sends), isShown)
		}
		if slices.Contains(controllers, w.Controller) && (w.Role != Function || len(w.Sends) > 0) {
			kept = append(kept, w)
		}
	}
	return kept
}

// onBehalf describes the writes that a library sends for a controller: a status after each pass, or a copy of an object.
func onBehalf(c *model.Controller) (writes []Write) {
	for _, r := range c.Writes {
		if !r.OnBehalf {
			continue
		}
		w := Write{Kind: r.Kind, Pos: cmp.Or(r.Pos, c.Pos), Calls: r.Calls, Verb: r.Verb.String(), ByHelper: true, Guard: Guarded}
		if r.Status {
			w.Endpoint, w.Wakes = catalog.Status, c.Watch(r.Kind).Passes(field.Status)
		} else {
			w.Creates, w.Replaces = true, true
			w.Namespace, w.Names = splitName(r.Sends.Object)
		}
		writes = append(writes, w)
	}
	return writes
}
