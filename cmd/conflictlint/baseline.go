package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/driver/rewrite"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/output"
)

// writeBaseline records the findings, and marks them as accepted.
func (c *command) writeBaseline(r *output.Report, file string) error {
	if len(r.Errors) > 0 {
		return fmt.Errorf("%s was not written, since the run had errors", file)
	}
	old, err := c.oldBaseline(file)
	if err != nil {
		return err
	}
	keys := make([]baseline.Key, len(r.Findings))
	for i, it := range r.Findings {
		keys[i] = it.Key
	}
	update := old.Update(keys, r.Coverage.Covers)
	if err := rewrite.Replace(file, update.Text); err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	for i := range r.Findings {
		r.Findings[i].Baselined = true
	}
	output.WroteBaseline(c.stderr, file, update)
	return nil
}

// pruneBaselines drops the stale entries from the baselines in use, and writes down the names that entries have followed.
func (c *command) pruneBaselines(r *output.Report) error {
	if len(r.Errors) > 0 {
		return errors.New("the baseline was not pruned, since the run had errors")
	}
	baselines := r.Coverage.Baselines()
	if len(baselines) == 0 {
		return fmt.Errorf("-prune-baseline: there is no baseline; name one with -baseline or in %s", config.FileName)
	}
	renamed := map[baseline.Key][]baseline.Key{}
	for _, it := range r.Findings {
		if it.Formerly != (baseline.Key{}) {
			renamed[it.Formerly] = append(renamed[it.Formerly], it.Key)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(baselines)) {
		name, update := output.Relative(r.Dir, file), baselines[file].Prune(r.Stale, renamed)
		if update.Dropped+update.Renamed == 0 {
			output.Say(c.stderr, name+" has nothing to prune")
			continue
		}
		if err := rewrite.Replace(file, update.Text); err != nil {
			return fmt.Errorf("writing %s: %w", name, err)
		}
		output.WroteBaseline(c.stderr, name, update)
	}
	r.Stale = nil
	return nil
}

// isDataFile reports whether an argument names a file that holds no Go code.
func isDataFile(arg string) bool {
	info, err := os.Stat(arg)
	return err == nil && !info.IsDir() && filepath.Ext(arg) != ".go"
}

// oldBaseline returns the baseline that is to be replaced, or nil if the file is new or empty. It fails if
// replacing the file could do harm.
func (c *command) oldBaseline(file string) (*baseline.Baseline, error) {
	old, err := readReplaceable(file)
	if err == nil && old == nil && c.isMeantForOtherUse(file) {
		err = errors.New("that is no name for a baseline; try .conflictlint-baseline")
	}
	if err != nil {
		return nil, fmt.Errorf("-write-baseline will not write %s: %w", file, err)
	}
	return old, nil
}

func readReplaceable(file string) (*baseline.Baseline, error) {
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		_, err := os.Stat(filepath.Dir(file))
		return nil, err
	}
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("it is a symbolic link to nothing")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder or a device, not a baseline")
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	old, err := baseline.Parse(file, text)
	switch {
	case errors.Is(err, baseline.ErrEmpty):
		return nil, nil
	case errors.Is(err, baseline.ErrDamaged):
		return nil, fmt.Errorf("%w; mend it, or delete it to start afresh", err)
	}
	return old, err
}

// isMeantForOtherUse reports whether a name is that of Go code or settings, or is the flag or pattern that
// followed when the file's name was forgotten.
func (c *command) isMeantForOtherUse(file string) bool {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	name := strings.ToLower(filepath.Base(file))
	isCode := strings.HasSuffix(name, ".go") || slices.Contains([]string{"go.mod", "go.sum", "go.work"}, name)
	isSettings := config.IsFileName(name) || sameFile(file, c.overrides.Config)
	isArgument := strings.HasPrefix(file, "-") || strings.Contains(name, "...")
	return isCode || isSettings || isArgument
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
