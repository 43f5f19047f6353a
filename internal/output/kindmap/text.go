package kindmap

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/output"
)

// Formats holds the printers of a map, by name.
var Formats = map[string]func(io.Writer, *Map) error{
	"text":    text,
	"json":    func(w io.Writer, m *Map) error { return output.WriteJSON(w, m) },
	"mermaid": mermaid,
	"dot":     dot,
}

// row is the edges of one kind that differ only in their place.
type row struct {
	relation, controller, how string
	places                    []output.Place
	remark                    string // follows the places
}

func text(w io.Writer, m *Map) error {
	var b bytes.Buffer
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	line := func(cells ...string) {
		_, _ = io.WriteString(table, output.Printable(strings.Join(cells, "\t"))+"\n") // a buffer takes all
	}
	for _, k := range m.Kinds {
		heading := k.Name
		if k.Type != "" && k.Type != k.Name {
			heading += " (" + k.Type + ")"
		}
		if marks := k.marks(); marks != "" {
			heading += " [" + marks + "]"
		}
		line(heading)
		for _, r := range k.rows(m.narrowed) {
			line("", r.relation, r.controller, r.how, words("  ", r.places[0].String()+more(r.places), r.remark))
		}
		line()
	}
	line("Controllers")
	for _, c := range m.Controllers {
		line("", c.Name, words("  ", c.String(), c.Describe()))
	}
	if len(m.Controllers) == 0 {
		line("", "none found")
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := b.WriteTo(w)
	return err
}

// rows lists a kind's edges: in full, or with those that are alike as one.
func (k *Kind) rows(inFull bool) []*row {
	var rows []*row
	add := func(r row, place output.Place) {
		n := len(rows) - 1
		isAlike := n >= 0 && rows[n].relation == r.relation && rows[n].controller == r.controller && rows[n].how == r.how
		if !isAlike || inFull || r.relation == watchedBy && rows[n].remark != r.remark {
			rows = append(rows, &r)
		}
		if last := rows[len(rows)-1]; !slices.Contains(last.places, place) {
			last.places = append(last.places, place)
		}
	}
	for _, w := range k.Writes {
		remark := k.ownCall(w)
		if inFull {
			remark = words("; ", remark, w.Target(), mark(len(w.Fields) > 0, "sets "+output.Some(w.Paths(), shownFields)))
		}
		add(row{relation: "written by", controller: w.Controller, how: w.Describe(), remark: remark}, w.Place)
	}
	for _, w := range k.Watches {
		add(row{relation: watchedBy, controller: w.Controller, how: w.Describe(), remark: mark(w.Filtered, "passes "+w.Passes)}, w.Place)
	}
	return rows
}

const (
	watchedBy   = "watched by"
	shownFields = 4
)

// ownCall names, for a write in a helper that several controllers share, the last call on the way that is this controller's alone.
func (k *Kind) ownCall(w Write) string {
	for _, call := range slices.Backward(w.Calls) {
		isShared := slices.ContainsFunc(k.Writes, func(other Write) bool {
			return other.Controller != w.Controller && other.Place == w.Place && slices.Contains(other.Calls, call)
		})
		if !isShared {
			return mark(call.Place != w.Place && call != w.Calls[len(w.Calls)-1], "from "+call.String())
		}
	}
	return ""
}

func (k *Kind) marks() string {
	return words(", ", mark(k.SharedObject, "shared object"), mark(k.SharedStatus, "shared status"),
		mark(slices.ContainsFunc(k.Writes, Write.cycles), "self-triggering"))
}

// cycles reports whether nothing stops the write from waking its controller on every pass.
func (w Write) cycles() bool { return w.Wakes && !w.Guarded }

var guardWords = map[inventory.Guard]string{
	inventory.Guarded: "guarded", inventory.Undecided: "guard unknown", inventory.BrokenGuard: "broken guard", inventory.Unguarded: "unguarded",
}

// Describe says what a write does: "update status, unguarded, wakes itself".
func (w Write) Describe() string {
	return words(", ", words(" ", w.Verb, mark(w.Status, "status"), mark(w.Subresource, "subresource")), guardWords[w.Guard], mark(w.Wakes, "wakes itself"))
}

// Target says what is known of the object that is written, and under which name it is.
func (w Write) Target() string {
	return words(", ", mark(w.Names != nil, "named "+strings.Join(w.Names, " or ")+mark(w.Namespace != "", " in "+w.Namespace)),
		mark(w.Replaces, "built from scratch"), mark(w.Manager != "", "as field manager "+strconv.Quote(w.Manager)))
}

// Paths lists the fields that a write sets, each once.
func (w Write) Paths() (paths []string) {
	for _, f := range w.Fields {
		if !slices.Contains(paths, f.Path) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Describe returns the marks of a watch.
func (w Watch) Describe() string {
	return words(", ", mark(w.Filtered, "filtered"), mark(w.Assumed, "assumed"))
}

// Describe says what a controller is, and what other than a watch starts a pass.
func (c Controller) Describe() string {
	var requeues []string
	for _, r := range c.Requeues {
		if !slices.Contains(requeues, r.When) {
			requeues = append(requeues, r.When)
		}
	}
	return words(", ", mark(c.Role == inventory.Webhook, "admission webhook"), mark(c.Stock, "stock"), mark(c.RunsAs != "", "runs as "+strconv.Quote(c.RunsAs)),
		mark(c.Resync != "", "resyncs "+c.Resync), mark(requeues != nil, "requeues "+strings.Join(requeues, " or ")))
}

func more(places []output.Place) string {
	return mark(len(places) > 1, fmt.Sprintf(" and %d more", len(places)-1))
}

func mark(set bool, word string) string {
	if set {
		return word
	}
	return ""
}

// words joins those of the words that are not empty.
func words(separator string, all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), separator)
}
