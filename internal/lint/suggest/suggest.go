// Package suggest words the error for a misspelt name.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown returns an error that says that name is no valid "what", and gives the nearest valid name.
func Unknown(what, name string, valid []string) error {
	return fmt.Errorf("unknown %s %q%s", what, name, Hint(name, valid))
}

// Hint returns the end of a sentence that gives the valid name nearest to name, or "" if there is none.
func Hint(name string, valid []string) string {
	if len(valid) == 0 {
		return ""
	}
	lower := strings.ToLower(name)
	distance := func(candidate string) int {
		candidate = strings.ToLower(candidate)
		// People often give only the second half of a check's name.
		half := candidate[strings.LastIndexByte(candidate, '/')+1:]
		return min(levenshtein.ComputeDistance(lower, candidate), levenshtein.ComputeDistance(lower, half))
	}
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
	return fmt.Sprintf("; the nearest is %q", nearest)
}
