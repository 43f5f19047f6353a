// Package generated holds the linter against reconcilers that nobody chose.
//
// A program is a choice for each of a few traits. The generator knows how to write each choice as Go, and nothing of
// what a combination does. Package observe learns that by running it.
package generated

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// trait is one way in which programs differ. Its first choice is the plainest.
type trait struct {
	name    string
	plain   float64 // the share of programs that get the first choice; the others are equally likely
	choices []string
}

var traits = []trait{
	{"client", 0.6, []string{"cached", "live", "generated"}},
	{"place", 0.15, []string{"message", "members", "entry", "time", "condition", "annotation", "image", "data", "template", "spec"}},
	{"source", 0.1, []string{"constant", "spec", "created", "digest", "clock", "seconds", "random", "own", "map", "keys", "sorted-map", "list", "sorted-list"}},
	{"value", 0.5, []string{"inline", "helper", "closure", "field", "text"}},
	{"change", 0.4, []string{"assign", "setter", "closure", "pointer", "copy-back", "by-value", "copy-sent", "copy-kept"}},
	{"snapshot", 0.7, []string{"deep", "alias", "shallow", "late"}},
	{"guard", 0.2, []string{"none", "compare", "flag", "semantic", "reflect", "whole", "pointer", "address", "done", "undone", "generation"}},
	{"interlude", 0.75, []string{"none", "read", "label", "label-copy", "interim"}},
	{"verb", 0.3, []string{"merge", "update", "locked", "strategic", "raw", "create-or-update", "create-or-patch"}},
	{"endpoint", 0.9, []string{"usual", "other"}},
	{"send", 0.6, []string{"inline", "helper", "deferred"}},
	{"retry", 0.85, []string{"none", "reading", "blind"}},
	{"errors", 0.75, []string{"returned", "wrapped", "logged", "dropped", "logged-by-caller"}},
	{"watch", 0.5, []string{"all", "generation", "version", "annotations", "either", "always", "spec", "none"}},
	{"call", 0.3, []string{"method", "function", "closure", "interface", "table"}},
	{"gate", 0.4, []string{"none", "paused", "deleting", "option", "secret", "probe"}},
}

// Program holds the choice for each trait that does not have its plainest.
type Program map[string]string

// Draw returns the program of a seed.
func Draw(seed uint64) Program {
	random := rand.New(rand.NewPCG(seed, 0))
	p := Program{}
	for _, t := range traits {
		if random.Float64() >= t.plain {
			p[t.name] = t.choices[1+random.IntN(len(t.choices)-1)]
		}
	}
	return p.fitted()
}

// Parse reads what String writes.
func Parse(text string) (Program, error) {
	p := Program{}
	for word := range strings.FieldsSeq(text) {
		name, choice, _ := strings.Cut(word, "=")
		if !slices.ContainsFunc(traits, func(t trait) bool { return t.name == name && slices.Contains(t.choices[1:], choice) }) {
			return nil, fmt.Errorf("%s names no trait and one of its later choices", word)
		}
		p[name] = choice
	}
	return p.fitted(), nil
}

// String lists the choices, as in "source=clock guard=compare".
func (p Program) String() string {
	var words []string
	for _, t := range traits {
		if choice, ok := p[t.name]; ok {
			words = append(words, t.name+"="+choice)
		}
	}
	return strings.Join(words, " ")
}

// choice returns the program's choice for a trait.
func (p Program) choice(name string) string {
	if choice, ok := p[name]; ok {
		return choice
	}
	return traits[slices.IndexFunc(traits, func(t trait) bool { return t.name == name })].choices[0]
}

func (p Program) is(name string, choices ...string) bool {
	return slices.Contains(choices, p.choice(name))
}

// without returns the program with the plainest choice for some traits.
func (p Program) without(names ...string) Program {
	plainer := maps.Clone(p)
	for _, name := range names {
		delete(plainer, name)
	}
	return plainer.fitted()
}

// mutates reports whether the change is made in the function that a helper of controllerutil calls.
func (p Program) mutates() bool { return p.is("verb", "create-or-update", "create-or-patch") }

func (p Program) comparesSnapshot() bool {
	return p.is("guard", "semantic", "reflect", "whole", "pointer", "address")
}

func (p Program) usesSnapshot() bool {
	return p.comparesSnapshot() || p.is("verb", "merge", "locked", "strategic")
}

// fitted drops the choices that cannot be written together with the others.
func (p Program) fitted() Program {
	drop := func(name string, when bool) {
		if when {
			delete(p, name)
		}
	}
	at := p.place()
	drop("source", at.Type == timeType && !p.is("source", "created", "clock", "seconds"))
	drop("source", p.is("source", "own") && at.Type == specType)
	drop("value", p.is("value", "text") && at.Type == timeType)
	drop("endpoint", at.Kind == "ConfigMap" || p.mutates())
	drop("watch", p.is("watch", "none") && at.Kind == "Widget")
	drop("client", p.is("client", "generated") && p.mutates())
	drop("guard", p.mutates() && (p.comparesSnapshot() || p.is("guard", "flag")))
	drop("change", p.mutates() && p.is("change", "copy-sent", "copy-kept"))
	drop("interlude", p.mutates() && !p.is("interlude", "interim"))
	drop("send", p.mutates())
	drop("snapshot", !p.usesSnapshot())
	return p
}
