package gate

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/cache"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// analyse returns the outcome of the base, whose Files are only those that the commit lacks. An outcome without errors
// is cached whole, which spares later runs even its listing.
func (b *Base) analyse(ctx context.Context, o driver.Options, now *driver.Outcome) *driver.PastOutcome {
	o.Load.Past = &load.Past{Root: b.root, Files: b.snapshot.Changes}
	origins := o.Load.FindOriginPatterns(o.Patterns, b.snapshot.Paths())
	key, isCacheable := b.computeKey(o, origins, now), now.Inputs.Setup != nil
	if isCacheable {
		outcome := new(driver.PastOutcome)
		if data, ok := o.Cache.Get(key); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(outcome) == nil && matchesDisk(outcome.Files) {
			return outcome
		}
	}
	outcome := b.run(ctx, o, origins)
	isCacheable = isCacheable && len(outcome.Errors) == 0 && !b.snapshot.IsStale()
	maps.DeleteFunc(outcome.Files, func(file string, _ driver.SourceFile) bool { return b.snapshot.Contains(file) })
	var data bytes.Buffer
	if isCacheable && gob.NewEncoder(&data).Encode(outcome) == nil {
		o.Cache.Put(key, data.Bytes())
	}
	return outcome
}

// run analyses the base. An ignored file may need today's code to compile, so the run is repeated without the ignored
// files that have errors. If that does not help, it returns the first outcome.
func (b *Base) run(ctx context.Context, o driver.Options, origins []string) *driver.PastOutcome {
	o.Load.Past = &load.Past{Root: b.root, Files: maps.Clone(b.snapshot.Changes)}
	var first *driver.PastOutcome
	for {
		outcome, err := driver.RunPast(ctx, o, origins)
		if err != nil {
			outcome = &driver.PastOutcome{Errors: []report.Problem{{Message: err.Error()}}}
		}
		if len(outcome.Errors) == 0 {
			return outcome
		}
		if first == nil {
			first = outcome
		}
		overlaySize := len(o.Load.Past.Files)
		for _, p := range outcome.Errors {
			if b.isShared(p.Pos.File) {
				o.Load.Past.Files[p.Pos.File] = nil
			}
		}
		if len(o.Load.Past.Files) == overlaySize {
			return first
		}
	}
}

// isShared reports whether the base reads a file of the repository from disk though its commit lacks it.
func (b *Base) isShared(file string) bool {
	_, isChanged := b.snapshot.Changes[file]
	relativePath, err := filepath.Rel(b.root, file)
	return err == nil && filepath.IsLocal(relativePath) && !isChanged && !b.snapshot.Contains(file)
}

// computeKey covers the commit, the submodules that could not be read, the setup of the run, and the files of today's
// run that the base shares. Shared files that only the base reads are verified by matchesDisk.
func (b *Base) computeKey(o driver.Options, origins []string, now *driver.Outcome) cache.Key {
	shared := maps.Clone(now.Inputs.Files)
	maps.DeleteFunc(shared, func(file string, _ driver.Sum) bool {
		_, isChanged := b.snapshot.Changes[file]
		return isChanged || b.snapshot.Contains(file)
	})
	sharedModules := slices.DeleteFunc(slices.Clone(now.PassedOver), func(dir string) bool { return !b.isShared(filepath.Join(dir, "go.mod")) })
	return sha256.Sum256(fmt.Appendf(nil, "base %s %q %q %q %t %q %q %q %x",
		b.commit, b.snapshot.MissingSubmodules(), o.Load.Dir, o.Patterns, o.AllModules, origins, now.Inputs.Setup, sharedModules, shared))
}

// matchesDisk reports whether each of files still has the content that was read.
func matchesDisk(files map[string]driver.SourceFile) bool {
	for path, file := range files {
		if content, err := os.ReadFile(path); err != nil || driver.SumOf(content) != file.Sum {
			return false
		}
	}
	return true
}
