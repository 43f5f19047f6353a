package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
)

func (c *command) explain(args []string) int {
	if len(args) > 1 {
		return c.fail(errors.New("explain takes one check or analyzer"))
	}
	if len(args) == 0 || slices.Contains([]string{"-h", "-help", "--help"}, args[0]) {
		return c.print(list(check.All()))
	}
	name := args[0]
	if one, ok := check.Lookup(name); ok {
		return c.print(fmt.Sprintf("%s (%s): %s\n\n%s\n", one.Name, one.Level, one.Title, strings.TrimSpace(one.Text)))
	}
	if err := config.CheckName(name); err != nil {
		return c.fail(err)
	}
	return c.print(list(check.Of(name)))
}

func list(checks []check.Check) string {
	width := 0
	for _, c := range checks {
		width = max(width, len(c.Name))
	}
	var b strings.Builder
	for _, c := range checks {
		fmt.Fprintf(&b, "%-*s  %-7s  %s\n", width, c.Name, c.Level, c.Title)
	}
	return b.String() + "\nRun \"conflictlint explain <check>\" for why it matters, with a wrong and a right example.\n"
}
