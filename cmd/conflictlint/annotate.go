package main

import (
	"fmt"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver/git"
	"github.com/conflictlint/conflictlint/internal/output"
)

// setAnnotatedRevision makes the github format count lines in the revision rev, and not in the work tree.
func (c *command) setAnnotatedRevision(r *output.Report, rev string) error {
	var lines *git.LineMap
	repo, err := git.Open(r.Dir)
	if err == nil {
		lines, err = repo.NewLineMap(c.ctx, rev)
	}
	if err != nil {
		return fmt.Errorf("-annotate-rev: %w", err)
	}
	r.Translate = func(pos source.Pos) (source.Pos, error) { return lines.Translate(c.ctx, pos) }
	return nil
}
