package kindmap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/output"
)

// Story tells what else is known of a write, one thing to a line: some of its fields, the calls that lead to it, and its findings.
func (w *Write) Story(fields []Field) (lines []string) {
	var set []string
	for _, f := range fields {
		if text := fmt.Sprintf("%s (%s:%d)", f.Path, f.File, f.Line); !slices.Contains(set, text) {
			set = append(set, text)
		}
	}
	if set != nil {
		lines = append(lines, "sets "+output.Some(set, shownPlaces))
	}
	var links []string
	for i, call := range w.Calls {
		if callsOwnClosure := i+1 < len(w.Calls) && w.Calls[i+1].Function == call.Function; !callsOwnClosure {
			links = append(links, fmt.Sprintf("%s (%s:%d)", call.Function, call.File, call.Line))
		}
	}
	if len(links) > 1 {
		lines = append(lines, "via "+strings.Join(links, " > "))
	}
	var others []string
	for i, f := range w.Findings {
		if i < shownFindings && (i == 0 || f.Check != check.Policy) {
			lines = append(lines, fmt.Sprintf("%s: %s: %s (%s)", f.Place, f.Level, f.Message, f.Check))
		} else {
			others = append(others, fmt.Sprintf("%s (%s:%d)", f.Check, f.File, f.Line))
		}
	}
	if others != nil {
		lines = append(lines, "also "+strings.Join(others, ", "))
	}
	return lines
}

const shownPlaces, shownFindings = 2, 2

// Summary says what a write does, and to which object.
func (w *Write) Summary() string { return words(", ", w.Describe(), w.Target()) }

// Fails reports whether a finding is more than a note.
func (f Finding) Fails() bool { return f.Level != check.Note.String() }

// IsFaulted reports whether a finding shows that the write does harm.
func (w *Write) IsFaulted() bool {
	return slices.ContainsFunc(w.Findings, func(f Finding) bool { return f.Fails() && f.Check != check.Policy })
}
