// Package check lists the checks, their levels and their explanations.
package check

// Level says how much a finding matters.
type Level uint8

// The levels, in rising order.
const (
	Off Level = iota
	Note
	Warning
	Error
)

func (l Level) String() string { return [...]string{"off", "note", "warning", "error"}[l] }

// ParseLevel is the inverse of [Level.String].
func ParseLevel(s string) (Level, bool) {
	for l := Off; l <= Error; l++ {
		if l.String() == s {
			return l, true
		}
	}
	return Off, false
}
