package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/output"
	"github.com/conflictlint/conflictlint/internal/output/whyreport"
)

const whyUsage = `Usage: conflictlint why [flags] FILE:LINE [packages]

For each write at or behind the line, why shows what was seen, and why each check spoke, lowered its level or
kept quiet. The packages (default ./...) are where it looks for callers. It exits 2 if the line leads to no write.

Flags:
`

func (c *command) why(args []string) int {
	set := c.flags()
	formatName := set.String("format", "text", "output `format`: text or json")
	set.BoolVar(&c.options.Load.Tests, "tests", true, "look at tests too")
	c.mapsFlag(set)
	if status, ok := c.parse(set, whyUsage, args); !ok {
		return status
	}
	printer, err := format(whyreport.Formats, *formatName)
	if err != nil {
		return c.fail(err)
	}
	focus, err := focusOn(c.options.Patterns[0])
	if err != nil {
		return c.fail(err)
	}
	if c.options.Patterns = c.options.Patterns[1:]; len(c.options.Patterns) == 0 {
		c.options.Patterns = []string{"./..."}
		if dir, err := workingDir(); err == nil && !strings.HasPrefix(focus.File, dir+string(filepath.Separator)) {
			c.options.Patterns = append(c.options.Patterns, filepath.Dir(focus.File))
		}
	}
	c.options.Focus, c.overrides.Strict = focus, "false"

	r := c.analyse()
	answer := whyreport.New(r, focus)
	switch {
	case !answer.IsEmpty():
		err = printer(c.stdout, answer)
	case len(r.Errors) == 0:
		err = answer.Nothing()
	}
	if err != nil {
		addError(r, err)
	}
	output.Errors(c.stderr, r)
	if len(r.Errors) > 0 {
		return exitTrouble
	}
	return exitClean
}

// fileLine matches a place as compilers and findings print it, with or without a column.
var fileLine = regexp.MustCompile(`^(.+?):([1-9]\d{0,8})(?::\d+)?:?$`)

func focusOn(place string) (*report.Focus, error) {
	m := fileLine.FindStringSubmatch(place)
	if m == nil {
		return nil, errors.New("why needs a place, as in: conflictlint why internal/controller/widget.go:42")
	}
	if filepath.Ext(m[1]) != ".go" {
		return nil, fmt.Errorf("%s is no Go file", m[1])
	}
	file, err := filepath.Abs(m[1])
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(file)) // as the working directory is spelt
	if err != nil {
		return nil, err
	}
	line, _ := strconv.Atoi(m[2]) // the pattern has checked it
	focus, offset := &report.Focus{File: filepath.Join(dir, filepath.Base(file)), Line: int32(line)}, int32(0)
	for text := range bytes.Lines(text) {
		focus.Starts, offset = append(focus.Starts, offset), offset+int32(len(text))
	}
	if line > len(focus.Starts) {
		return nil, fmt.Errorf("%s ends at line %d", m[1], len(focus.Starts))
	}
	return focus, nil
}
