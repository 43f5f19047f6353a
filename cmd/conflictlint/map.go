package main

import (
	"strings"

	"github.com/conflictlint/conflictlint/internal/output/kindmap"
)

const mapUsage = `Usage: conflictlint map [flags] [packages]

For each kind, map shows the controllers that watch it and those that write it.

Flags:
`

func (c *command) kindMap(args []string) int {
	set, saved := c.mapFlags()
	formatName := set.String("format", "text", "output `format`: text, json, mermaid or dot")
	kinds := set.String("kind", "", "show only this comma-separated `list` of kinds or resources, with every place")
	if status, ok := c.parse(set, mapUsage, args); !ok {
		return status
	}
	printer, err := format(kindmap.Formats, *formatName)
	if err != nil {
		return c.fail(err)
	}
	m, r := c.survey(c.hasSource() || len(*saved) == 0, saved)
	if r.Packages == 0 && len(r.Errors) > 0 {
		return c.closeSurvey(r, nil, exitTrouble)
	}
	if *kinds != "" {
		err = m.Narrow(strings.Split(*kinds, ","))
	}
	if err == nil {
		err = printer(c.stdout, m)
	}
	return c.closeSurvey(r, err, exitClean)
}
