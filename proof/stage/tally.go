package stage

import (
	"fmt"
	"net/http"
)

// Tally counts writes by their outcome.
type Tally struct{ Sent, Stored, Conflicts, Refused int }

// Count tallies some writes.
func Count(writes []Write) Tally {
	t := Tally{Sent: len(writes)}
	for _, w := range writes {
		switch {
		case w.Stored:
			t.Stored++
		case w.Code == http.StatusConflict && w.Method != http.MethodPost:
			t.Conflicts++
		case w.Code >= http.StatusBadRequest:
			t.Refused++
		}
	}
	return t
}

func (t Tally) String() string {
	text := fmt.Sprintf("%d sent, %d stored", t.Sent, t.Stored)
	if t.Conflicts > 0 {
		text += fmt.Sprintf(", %d in conflict", t.Conflicts)
	}
	if t.Refused > 0 {
		text += fmt.Sprintf(", %d refused", t.Refused)
	}
	return text
}
