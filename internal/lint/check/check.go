package check

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Check describes one check.
type Check struct {
	Name     string // "rawupdate/plain"
	Analyzer string // "rawupdate"
	Level    Level  // the highest at which it reports by default
	Title    string // one line, capitalised, with no full stop
	Text     string // the explanation, in Markdown that also reads well as plain text
}

// Category returns the second half of the check's name.
func (c Check) Category() string { return strings.TrimPrefix(c.Name, c.Analyzer+"/") }

// texts holds a file for each analyzer, with a section "## category" for each of its checks.
//
//go:embed text/*.md
var texts embed.FS

var checks = sync.OnceValue(func() []Check {
	all := slices.Clone(table)
	for i := range all {
		c := &all[i]
		c.Analyzer, _, _ = strings.Cut(c.Name, "/")
		page, _ := texts.ReadFile("text/" + c.Analyzer + ".md") // a test finds missing texts
		// A checkout may have changed the line ends.
		_, section, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "## "+c.Category()+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		c.Text = strings.TrimSpace(section) + "\n"
	}
	return all
})

// All returns every check, grouped by analyzer.
func All() []Check { return slices.Clone(checks()) }

// Lookup returns the check with the given full name.
func Lookup(name string) (Check, bool) {
	for _, c := range checks() {
		if c.Name == name {
			return c, true
		}
	}
	return Check{}, false
}

// Analyzers returns the names of the analyzers, in the order of All.
func Analyzers() []string {
	var names []string
	for _, c := range checks() {
		names = append(names, c.Analyzer)
	}
	return slices.Compact(names)
}

// Of returns the checks of one analyzer.
func Of(analyzer string) []Check {
	return slices.DeleteFunc(All(), func(c Check) bool { return c.Analyzer != analyzer })
}

// AnalyzerDoc returns the text for an analyzer's Doc field: a summary, a blank line and a list of its
// checks. It is empty for an unknown analyzer.
func AnalyzerDoc(analyzer string) string {
	summary, ok := analyzers[analyzer]
	if !ok {
		return ""
	}
	var b strings.Builder
	b.WriteString(summary + "\n")
	for _, c := range Of(analyzer) {
		fmt.Fprintf(&b, "\n  - %s (%s): %s", c.Name, c.Level, c.Title)
	}
	return b.String()
}

const reference = "https://github.com/conflictlint/conflictlint/blob/main/docs/checks/"

// URL returns the address of the reference for a check or an analyzer.
func URL(name string) string {
	analyzer, category, ok := strings.Cut(name, "/")
	if !ok {
		return reference + analyzer + ".md"
	}
	return reference + analyzer + ".md#" + category
}
