package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/rewrite"
	"github.com/conflictlint/conflictlint/internal/output"
)

// planFixes works out the fixed code in memory, and names the fixes that it has to leave out.
func (c *command) planFixes(r *output.Report) (*rewrite.Plan, error) {
	plan, err := rewrite.New(r.Outcome, func(texts driver.Overlay) *driver.Outcome {
		trial := *c
		trial.options.Overlay = texts
		return trial.analyse().Outcome
	})
	if err != nil {
		return nil, err
	}
	for _, d := range plan.Dropped {
		output.Say(c.stderr, fmt.Sprintf("%s: the fix %q for %s is left out, since it brings an error: %s",
			output.At(r.Dir, d.Finding.Pos), d.Finding.Fix.Message, d.Finding.Check, d.Cause))
	}
	return plan, nil
}

// fix applies the fixes, and returns the report on the code as it then is.
func (c *command) fix(r *output.Report) (*output.Report, error) {
	plan, err := c.planFixes(r)
	if err != nil {
		return r, err
	}
	if err := plan.Write(func(file string) { output.Say(c.stderr, "fixed "+output.Relative(r.Dir, file)) }); err != nil {
		return c.analyse(), err
	}
	if r.Base != nil && len(plan.Changes) > 0 {
		c.base = nil // the work tree now differs from it in more files
		return c.analyse(), nil
	}
	r.Outcome = plan.Outcome
	return r, nil
}

// printDiff prints what fix would do.
func (c *command) printDiff(w io.Writer, r *output.Report) error {
	plan, err := c.planFixes(r)
	if err != nil {
		return err
	}
	root := patchRoot(r.Dir, plan.Changes)
	if root != r.Dir {
		output.Say(c.stderr, "the patch reaches outside this folder; apply it in "+output.Relative(r.Dir, root))
	}
	for _, change := range plan.Changes {
		name := output.Relative(root, change.File)
		if _, err := io.WriteString(w, udiff.Unified("a/"+name, "b/"+name, string(change.Old), string(change.New))); err != nil {
			return err
		}
	}
	return nil
}

// patchRoot returns the folder that a patch's paths start from, since git and patch refuse a path with "..".
// That is dir if it holds every file, or else the nearest repository, module or folder above it that does.
func patchRoot(dir string, changes []rewrite.Change) string {
	var holders []string
	for folder := dir; ; folder = filepath.Dir(folder) {
		if !slices.ContainsFunc(changes, func(c rewrite.Change) bool { return !filepath.IsLocal(output.Relative(folder, c.File)) }) {
			holders = append(holders, folder)
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	if len(holders) == 0 || holders[0] == dir {
		return dir
	}
	for _, marker := range []string{".git", "go.mod"} {
		for _, folder := range holders {
			if _, err := os.Stat(filepath.Join(folder, marker)); err == nil {
				return folder
			}
		}
	}
	return holders[0]
}
