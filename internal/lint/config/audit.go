package config

import "go.yaml.in/yaml/v3"

// Option is the value that the settings give to a flag of "conflictlint audit", which checks it.
type Option struct {
	Flag, Value string
	Place       string // "file:line"
}

func (p *parser) audit(n *yaml.Node) (options []Option) {
	add := func(flag string, n *yaml.Node) { options = append(options, Option{flag, p.scalar(n), p.place(n)}) }
	known := fields{"ignore": func(n *yaml.Node) {
		for _, item := range p.items(n) {
			add("ignore", item)
		}
	}}
	for _, flag := range []string{"count", "pause", "lasting", "rate", "burst"} {
		known[flag] = func(n *yaml.Node) { add(flag, n) }
	}
	p.fields(n, known)
	return options
}
