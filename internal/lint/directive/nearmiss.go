package directive

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/conflictlint/conflictlint/internal/lint/config"
)

const nearMissHint = `this comment silences nothing; a directive is a comment of its own, "//conflictlint:ignore check reason"`

var (
	// ourName matches a comment that starts with the program's name. It captures what parts the next word from it, and that word.
	ourName = regexp.MustCompile(`(?i)^[/*+@\s]*conflict-?lint([\s:_-]+)([a-z]+)`)
	// otherLinters matches the directives of golangci-lint and staticcheck, and captures their list of names.
	otherLinters = regexp.MustCompile(`(?i)^[/*\s]*(?:nolint\s*[:\s]|lint:(?:file-)?ignore\s)\s*([\w/:.-]+(?:\s*,\s*[\w/:.-]+)*)`)
	// buried matches a directive that follows other text in its comment, and captures its first name.
	buried = regexp.MustCompile(`\w.*//\s*conflictlint:ignore\s+([\w/-]+)`)

	// silencers are the words that other tools use for "ignore".
	silencers = []string{"ignore", "disable", "skip", "nolint", "off", "suppress", "allow", "exclude"}
)

// isNearMiss reports whether a comment that is no directive was clearly meant as one.
func isNearMiss(comment string) bool {
	if m := ourName.FindStringSubmatch(comment); m != nil {
		word := strings.ToLower(m[2])
		misspelt := m[1] == ":" && levenshtein.ComputeDistance(word, "ignore") <= 2
		return misspelt || slices.Contains(silencers, word)
	}
	if m := buried.FindStringSubmatch(comment); m != nil && isOurs(m[1]) {
		return true
	}
	m := otherLinters.FindStringSubmatch(comment)
	return m != nil && slices.ContainsFunc(strings.Split(m[1], ","), isOurs)
}

// isOurs reports whether a name is that of the program, an analyzer or a check.
func isOurs(name string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	return strings.HasPrefix(name, "conflictlint") || config.CheckName(name) == nil
}
