package kindmap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/output"
)

// New arranges an inventory by kind, and gives each write the findings about it. Places are relative to dir, whose import path is source.
func New(all *inventory.Inventory, findings []report.Item, dir, source string) *Map {
	m := &Map{Version: Version, Source: source, Kinds: []*Kind{}, Controllers: []Controller{}, OtherWrites: []Write{}}
	b := builder{all, byPlace(findings), dir}
	writers := inventory.Distinct(all.Writers)
	slices.SortStableFunc(writers, func(a, b inventory.Writer) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Package, b.Package), a.Pos.Compare(b.Pos))
	})
	for _, w := range writers {
		if w.Role == inventory.Function {
			for _, sent := range w.Sends {
				m.OtherWrites = append(m.OtherWrites, b.write(w, w.Name, sent))
			}
			continue
		}
		name := m.add(b.controller(w))
		for _, watch := range w.Watches {
			k := m.kind(b.api(watch.Kind))
			k.Watches = append(k.Watches, Watch{name, watch.Filtered, watch.Assumed, watch.Predicate(), b.at(cmp.Or(watch.Pos, w.Pos))})
		}
		for _, sent := range w.Sends {
			k := m.kind(b.api(sent.Kind))
			k.Writes = append(k.Writes, b.write(w, name, sent))
		}
	}
	m.arrange()
	return m
}

type builder struct {
	*inventory.Inventory
	findings map[source.Pos][]*report.Item
	dir      string
}

func (b builder) at(pos source.Pos) output.Place { return output.At(b.dir, pos) }

func (b builder) api(kind string) API {
	return API{kind, b.APIs[kind].Resource, b.APIs[kind].ShortNames}
}

func (b builder) controller(w inventory.Writer) Controller {
	c := Controller{Name: w.Name, Package: w.Package, Role: w.Role, RunsAs: w.RunsAs, Resync: w.Resync, Stock: w.Stock, Place: b.at(w.Pos)}
	for _, r := range w.Requeues {
		c.Requeues = append(c.Requeues, Requeue{r.When, b.at(r.Pos)})
	}
	if len(w.Writes) > 0 && !w.Stock {
		c.AsRival = b.rival(w.Controller)
	}
	return c
}

func (b builder) write(by inventory.Writer, name string, sent inventory.Write) Write {
	w := Write{
		Controller: name, Verb: sent.Verb, Status: sent.Endpoint == catalog.Status, Subresource: sent.Endpoint == catalog.Other,
		Guard: sent.Guard, Guarded: sent.Guard != inventory.Unguarded && sent.Guard != inventory.BrokenGuard, Wakes: sent.Wakes,
		Place: b.at(cmp.Or(sent.Pos, by.Pos)), API: b.api(sent.Kind), Creates: sent.Creates, ByHelper: sent.ByHelper, Namespace: sent.Namespace, Names: sent.Names,
		Fields: []Field{}, Complete: sent.Complete, Replaces: sent.Replaces, Manager: sent.Manager, Binaries: b.Binaries[by.Package], Calls: b.calls(sent.Calls),
	}
	for _, f := range sent.Fields {
		w.Fields = append(w.Fields, Field{f.Path, f.How, b.at(cmp.Or(f.Pos, sent.Pos))})
	}
	for _, it := range b.findingsAbout(by, sent) {
		w.Findings = append(w.Findings, Finding{it.Check, it.Level.String(), it.Message, b.at(it.Pos)})
	}
	return w
}

func (b builder) calls(chain []model.Call) []Call {
	calls := []Call{}
	for _, call := range chain {
		calls = append(calls, Call{call.Func, b.at(call.Pos)})
	}
	return calls
}

// byPlace lists each finding under all of its places.
func byPlace(findings []report.Item) map[source.Pos][]*report.Item {
	index := map[source.Pos][]*report.Item{}
	for i := range findings {
		it := &findings[i]
		index[it.Pos] = append(index[it.Pos], it)
		for _, related := range it.Related {
			index[related.Pos] = append(index[related.Pos], it)
		}
	}
	return index
}

// findingsAbout returns the findings that have a write among their places, the gravest first and that of policy last. Of those
// about a shared helper, it keeps the ones that start on this writer's way to it, or that name the writer.
func (b builder) findingsAbout(by inventory.Writer, sent inventory.Write) (about []*report.Item) {
	places := []source.Pos{sent.Pos}
	if sent.Verb == inventory.Mutate {
		for _, f := range sent.Fields {
			places = append(places, f.Pos)
		}
	}
	isOnTheWay := func(start model.Call) bool {
		return slices.ContainsFunc(sent.Calls, func(call model.Call) bool { return call.Func == start.Func && call.Pos.File == start.Pos.File })
	}
	for _, pos := range places {
		for _, it := range b.findings[pos] {
			isOurs := len(it.Calls) == 0 || isOnTheWay(it.Calls[0]) || strings.Contains(it.Message, by.Name)
			isOfOtherCall := !sent.Passes(it.Pos) && slices.ContainsFunc(by.Sends, func(other inventory.Write) bool { return other.Pos == sent.Pos && other.Passes(it.Pos) })
			if isOurs && !isOfOtherCall && catalog.MayBeSame(it.Kind, sent.Kind) && !slices.Contains(about, it) {
				about = append(about, it)
			}
		}
	}
	slices.SortStableFunc(about, func(a, b *report.Item) int {
		return cmp.Or(compareBools(a.Check == check.Policy, b.Check == check.Policy), cmp.Compare(b.Level, a.Level))
	})
	return about
}
