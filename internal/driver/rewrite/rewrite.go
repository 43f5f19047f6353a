// Package rewrite applies the fixes of a run: first in memory, where they are checked, and then to the user's files.
package rewrite

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// maxRounds stops fixes that never settle. A round is needed for each caller that a returned error passes up to.
const maxRounds = 64

// Plan is the effect of all the fixes that can be made.
type Plan struct {
	Changes []Change        // by file
	Dropped []Dropped       // at their places in the changed code
	Outcome *driver.Outcome // of a run on the changed code
}

// Change is the old and the new text of a file.
type Change struct {
	File     string // with no symbolic link in it
	Old, New []byte
}

// Dropped is a finding whose fix is left out, and the error that it would have caused.
type Dropped struct {
	Finding report.Item
	Cause   string
}

// Analyse repeats a run with other texts for some files. What goes wrong is among the outcome's errors.
type Analyse func(driver.Overlay) *driver.Outcome

// state is the code after some fixes, and what a run finds in it.
type state struct {
	texts   driver.Overlay
	outcome *driver.Outcome
}

// New fixes the findings of an outcome in memory, and then those that the fixes uncover, until none is left.
// It drops a fix that brings a new error, and fails if a file is no longer as it was analysed.
func New(outcome *driver.Outcome, analyse Analyse) (*Plan, error) {
	now, original := state{driver.Overlay{}, outcome}, map[string][]byte{}
	for range maxRounds {
		r := &round{analyse: analyse, before: now, after: now}
		fixable, err := r.prepare(original)
		if err != nil {
			return nil, err
		}
		r.tryAll(fixable)
		if len(r.kept) == 0 {
			return &Plan{Changes: changes(original, now.texts), Dropped: r.dropped, Outcome: now.outcome}, nil
		}
		now = r.after
	}
	return nil, fmt.Errorf("the fixes did not settle in %d rounds, so nothing was fixed", maxRounds)
}

func changes(original map[string][]byte, texts driver.Overlay) []Change {
	var list []Change
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		if !bytes.Equal(original[file], texts[file]) {
			list = append(list, Change{file, original[file], texts[file]})
		}
	}
	return list
}

// Write makes the changes on disk, and calls done after each. It makes none if one of the files has been edited meanwhile.
func (p *Plan) Write(done func(file string)) error {
	for _, change := range p.Changes {
		text, err := os.ReadFile(change.File)
		if err != nil {
			return err
		}
		if !bytes.Equal(text, change.Old) {
			return edited(change.File)
		}
	}
	for _, change := range p.Changes {
		if err := Replace(change.File, change.New); err != nil {
			return fmt.Errorf("fixing %s: %w", change.File, err)
		}
		done(change.File)
	}
	return nil
}

func edited(file string) error {
	return fmt.Errorf("%s has changed since it was analysed, so nothing was fixed", file)
}
