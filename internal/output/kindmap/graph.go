package kindmap

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/output"
)

// maxConnected is the most edges that are drawn as one graph. A larger map is drawn as one small
// graph for each kind that is written, in which no edges cross.
const maxConnected = 16

type graph struct {
	nodes []node
	edges []edge
}

type node struct {
	label        []string
	kind, shared bool
}

type edge struct {
	from, to     int
	label        []string
	places       []output.Place
	watch, cycle bool
}

func (m *Map) graph() *graph {
	if g := m.draw(false); len(g.edges) <= maxConnected {
		return g
	}
	return m.draw(true)
}

func (m *Map) draw(apart bool) *graph {
	g := new(graph)
	controllers := map[string]int{}
	controller := func(name string) int {
		if _, ok := controllers[name]; !ok {
			controllers[name] = len(g.nodes)
			g.nodes = append(g.nodes, node{label: []string{name}})
		}
		return controllers[name]
	}
	for _, k := range m.Kinds {
		if apart {
			if len(k.Writes) == 0 && !m.narrowed {
				continue
			}
			clear(controllers)
		}
		kind := len(g.nodes)
		g.nodes = append(g.nodes, node{label: []string{k.Name}, kind: true, shared: k.SharedObject || k.SharedStatus})
		if marks := k.marks(); marks != "" {
			g.nodes[kind].label = append(g.nodes[kind].label, marks)
		}
		for _, w := range k.Writes {
			g.connect(edge{from: controller(w.Controller), to: kind, cycle: w.cycles()}, w.Describe(), w.Place)
		}
		for _, w := range k.Watches {
			g.connect(edge{from: kind, to: controller(w.Controller), watch: true}, words(", ", "watch", w.Describe()), w.Place)
		}
	}
	for i := range g.edges {
		e := &g.edges[i]
		e.label = append(e.label, fmt.Sprintf("%s:%d%s", path.Base(e.places[0].File), e.places[0].Line, more(e.places)))
	}
	return g
}

// connect adds an edge, or adds to the last one if that joins the same nodes. The place of a
// self-triggering write goes first, where it is shown.
func (g *graph) connect(e edge, label string, place output.Place) {
	if n := len(g.edges) - 1; n < 0 || g.edges[n].from != e.from || g.edges[n].to != e.to {
		g.edges = append(g.edges, e)
	}
	last := &g.edges[len(g.edges)-1]
	if !slices.Contains(last.label, label) {
		last.label = append(last.label, label)
	}
	if e.cycle && !last.cycle {
		last.cycle, last.places = true, slices.Insert(last.places, 0, place)
	} else if !slices.Contains(last.places, place) {
		last.places = append(last.places, place)
	}
}

const (
	cycleColour  = "#c62828"
	sharedColour = "#ffe0b2"
	kindColour   = "#e3f2fd"
)

func mermaid(w io.Writer, m *Map) error {
	// Mermaid reads labels as HTML and Markdown, and has entities of its own.
	escape := strings.NewReplacer("#", "#35;", `"`, "#34;", "<", "#60;", ">", "#62;", "&", "#38;", "`", "#96;", "*", "#42;", "|", "#124;", "%", "#37;")
	quote := func(lines []string) string { return quoteLines(lines, escape, "<br>") }
	g := m.graph()
	var b bytes.Buffer
	b.WriteString("flowchart LR\n")
	for i, n := range g.nodes {
		switch {
		case n.shared:
			fmt.Fprintf(&b, "  n%d([%s]):::shared\n", i, quote(n.label))
		case n.kind:
			fmt.Fprintf(&b, "  n%d([%s]):::kind\n", i, quote(n.label))
		default:
			fmt.Fprintf(&b, "  n%d[%s]\n", i, quote(n.label))
		}
	}
	for i, e := range g.edges {
		arrow := "-->"
		if e.watch {
			arrow = "-.->"
		}
		fmt.Fprintf(&b, "  n%d %s|%s| n%d\n", e.from, arrow, quote(e.label), e.to)
		if e.cycle {
			fmt.Fprintf(&b, "  linkStyle %d stroke:%s,stroke-width:3px\n", i, cycleColour)
		}
	}
	fmt.Fprintf(&b, "  classDef kind fill:%s,color:#000\n  classDef shared fill:%s,color:#000\n", kindColour, sharedColour)
	_, err := b.WriteTo(w)
	return err
}

func dot(w io.Writer, m *Map) error {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	quote := func(lines []string) string { return quoteLines(lines, escape, `\n`) }
	g := m.graph()
	var b bytes.Buffer
	b.WriteString(`digraph operator {
  graph [rankdir=LR, nodesep=0.35]
  node [shape=box, fontname=Helvetica, fontsize=12]
  edge [fontname=Helvetica, fontsize=10]
`)
	for i, n := range g.nodes {
		style := ""
		if n.kind {
			colour := kindColour
			if n.shared {
				colour = sharedColour
			}
			style = fmt.Sprintf(`, style="rounded,filled", fillcolor=%q`, colour)
		}
		fmt.Fprintf(&b, "  n%d [label=%s%s]\n", i, quote(n.label), style)
	}
	for _, e := range g.edges {
		places := make([]string, len(e.places))
		for i, place := range e.places {
			places[i] = place.String()
		}
		style := mark(e.watch, `, style=dashed, color="#757575", fontcolor="#616161"`) +
			mark(e.cycle, fmt.Sprintf(", penwidth=2, color=%q, fontcolor=%[1]q", cycleColour))
		fmt.Fprintf(&b, "  n%d -> n%d [label=%s, labeltooltip=%s%s]\n", e.from, e.to, quote(e.label), quote(places), style)
	}
	b.WriteString("}\n")
	_, err := b.WriteTo(w)
	return err
}

func quoteLines(lines []string, escape *strings.Replacer, separator string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = escape.Replace(output.Printable(line))
	}
	return `"` + strings.Join(escaped, separator) + `"`
}
