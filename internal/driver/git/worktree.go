package git

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

// listWorkTree adds to files each path in r and its nested repositories that git does not ignore, tracked or not. The
// value is the skip-worktree bit. A tracked file need not exist.
func (r Repo) listWorkTree(ctx context.Context, files map[string]bool) error {
	out, err := r.run(ctx, "", "ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for _, record := range splitRecords(out) {
		// A record is "? name" for an untracked path, and "tag mode hash stage\tname" for a tracked one.
		tag, name, _ := strings.Cut(record, " ")
		isNested := strings.HasSuffix(name, "/")
		if tag != "?" {
			isNested = strings.HasPrefix(name, submoduleMode)
			_, name, _ = strings.Cut(name, "\t")
		}
		if !isNested {
			files[r.joinPath(name)] = tag == "S"
		} else if nested, ok := openNested(r.joinPath(name)); ok {
			if err := nested.listWorkTree(ctx, files); err != nil {
				return err
			}
		}
	}
	return nil
}

// hashFiles returns the blob hash of each file on disk, by the algorithm of the blob that it is to be compared with.
// It omits files that cannot be read.
func hashFiles(blobs map[string]blob) map[string]string {
	var (
		wg     sync.WaitGroup
		mu     sync.Mutex
		hashes = make(map[string]string, len(blobs))
		paths  = make(chan string, len(blobs))
	)
	for path := range blobs {
		paths <- path
	}
	close(paths)
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for path := range paths {
				content, err := os.ReadFile(path)
				if err != nil {
					continue
				}
				h := sha1.New()
				if len(blobs[path].hash) == hex.EncodedLen(sha256.Size) {
					h = sha256.New()
				}
				fmt.Fprintf(h, "blob %d\x00", len(content))
				h.Write(content)
				mu.Lock()
				hashes[path] = hex.EncodeToString(h.Sum(nil))
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	return hashes
}

var pathEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// hashFilteredFiles is like hashFiles, but applies git's line-ending conversion and clean filters first. Every file
// must be readable.
func hashFilteredFiles(ctx context.Context, blobs map[string]blob) (map[string]string, error) {
	hashes := make(map[string]string, len(blobs))
	for r, paths := range groupByRepo(blobs) {
		var request strings.Builder
		for _, path := range paths {
			name, err := filepath.Rel(r.Root, path) // attributes match only relative paths
			if err != nil {
				return nil, err
			}
			request.WriteString(`"` + pathEscaper.Replace(filepath.ToSlash(name)) + "\"\n")
		}
		out, err := r.run(ctx, request.String(), "hash-object", "--stdin-paths")
		if err != nil {
			return nil, err
		}
		for i, hash := range strings.Fields(string(out)) {
			hashes[paths[i]] = hash
		}
	}
	return hashes, nil
}
