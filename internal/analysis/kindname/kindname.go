// Package kindname knows how people spell a kind, in flags and in the settings.
// In full, a kind is "import/path.Kind".
package kindname

import (
	"slices"
	"strings"
)

// Spellings lists the names of a kind from the shortest on: "Pod", "v1.Pod", "core/v1.Pod" and so on.
func Spellings(kind string) []string {
	dot := strings.LastIndexByte(kind, '.')
	var names []string
	for i := len(kind) - 1; i >= 0; i-- {
		if i == dot || kind[i] == '/' {
			names = append(names, kind[i+1:])
		}
	}
	return append(names, kind)
}

// Matches reports whether name is the kind's own name, in any letter case, after as much of its import path as is wanted.
func Matches(name, kind string) bool {
	rest, ok := strings.CutSuffix(strings.ToLower(kind), strings.ToLower(name))
	return ok && (rest == "" || strings.HasSuffix(rest, ".") || strings.HasSuffix(rest, "/"))
}

// Shortest returns the shortest spelling of a kind that fits no other among all.
func Shortest(kind string, all []string) string {
	for _, name := range Spellings(kind) {
		if !slices.ContainsFunc(all, func(other string) bool { return other != kind && Matches(name, other) }) {
			return name
		}
	}
	return kind
}
