package whoreport

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/output"
)

// Formats holds the printers of an answer, by name.
var Formats = map[string]func(io.Writer, *Answer) error{
	"text": text,
	"json": func(w io.Writer, a *Answer) error { return output.WriteJSON(w, a) },
}

func text(w io.Writer, a *Answer) error {
	var lines []string
	if len(a.Writers) == 0 || a.Writers[0].isPossible() {
		lines = append(lines, "No code in sight is known to write "+a.subject()+".", "")
	}
	for i, writer := range a.Writers {
		if writer.isPossible() && (i == 0 || !a.Writers[i-1].isPossible()) {
			lines = append(lines, "Possible writers:", "")
		}
		lines = append(append(lines, writer.lines()...), "")
	}
	var b strings.Builder
	for _, line := range lines[:len(lines)-1] {
		b.WriteString(output.Printable(line) + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (q Question) subject() string {
	subject := strings.TrimSuffix(q.Resource+"/"+q.Name, "/")
	if q.Field != "" {
		return q.Field + " of " + subject
	}
	return subject
}

func (w *Writer) lines() []string {
	heading := w.Name
	if w.Binaries != nil {
		heading += ", in " + strings.Join(w.Binaries, " and ")
	}
	if about := w.Describe(); about != "" {
		heading += ": " + about
	}
	lines := []string{heading}
	shown := map[string]bool{} // one call of a helper may be reached in many ways, and for several versions of a kind
	for _, write := range w.Writes {
		these := write.lines()
		if key := strings.Join(these, "\n"); !shown[key] {
			shown[key], lines = true, append(lines, these...)
		}
	}
	return append(lines, w.wakers()...)
}

// lines describes a write. One that is only possible takes one line, unless a check faults it or it sets what was asked about.
func (w Write) lines() []string {
	lines := []string{fmt.Sprintf("  %s: %s", w.Place, w.Summary())}
	if w.Possible {
		lines[0] += " (possible: unknown " + strings.Join(w.Unknown, " and ") + ")"
	}
	if !w.Possible || w.IsFaulted() || w.setsAsked {
		for _, line := range w.Story(w.asked) {
			lines = append(lines, "    "+line)
		}
	}
	return lines
}

// wakers says what starts the writer. Watches that let the same through share a line.
func (w *Writer) wakers() (lines []string) {
	var filters []string
	kinds := map[string][]string{}
	for _, watch := range w.Watches {
		name := watch.Resource.String()
		if !watch.IsKnown() {
			name = cmp.Or(catalog.Short(watch.Type), "an unknown kind")
		}
		if kinds[watch.Passes] == nil {
			filters = append(filters, watch.Passes)
		}
		if !slices.Contains(kinds[watch.Passes], name) {
			kinds[watch.Passes] = append(kinds[watch.Passes], name)
		}
	}
	for _, passes := range filters {
		lines = append(lines, fmt.Sprintf("  woken by %s (%s)", strings.Join(kinds[passes], ", "), passes))
	}
	switch {
	case w.Role == inventory.Function:
		return []string{"  no controller in sight leads to it"}
	case w.Role == inventory.Webhook:
		return []string{"  woken by each request that it is registered for"}
	case lines == nil:
		return []string{"  no watch is in sight"}
	}
	return lines
}
