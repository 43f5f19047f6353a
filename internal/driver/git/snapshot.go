package git

import (
	"bytes"
	"context"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// Snapshot describes a commit, with its submodules, by its differences from the disk. All paths are absolute.
type Snapshot struct {
	// Changes has the commit's content of each file that differs on disk, or nil if the commit lacks the file.
	// It omits ignored files that the commit lacks.
	Changes map[string][]byte
	// Sparse has the entries of Changes whose files a sparse checkout omits. They have not been deleted.
	Sparse map[string][]byte

	tree
	diskHashes map[string]string // of the files that were compared
}

// ReadSnapshot compares the files that isRelevant selects with a commit. It compares contents, and does not rely on the
// timestamps in the index or on its assume-unchanged and skip-worktree bits.
func (r Repo) ReadSnapshot(ctx context.Context, commit string, isRelevant func(path string) bool) (*Snapshot, error) {
	s := &Snapshot{Sparse: map[string][]byte{}, tree: tree{files: map[string]blob{}, links: map[string]string{}}}
	if err := s.add(ctx, r, commit); err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	if err := r.listWorkTree(ctx, listed); err != nil {
		return nil, err
	}
	blobs := s.expandLinks()
	maps.DeleteFunc(blobs, func(path string, _ blob) bool { return !isRelevant(path) })
	if err := s.readChanges(ctx, blobs, listed); err != nil {
		return nil, err
	}
	for path, skipsWorkTree := range listed {
		if _, isInCommit := blobs[path]; !isInCommit && isRelevant(path) {
			s.Changes[path] = nil
		} else if skipsWorkTree && s.Changes[path] != nil && s.diskHashes[path] == "" {
			s.Sparse[path] = s.Changes[path]
		}
	}
	for link := range s.links {
		if isRelevant(link) && !s.Contains(link) { // its target is outside the commit, so only the disk has it
			s.Changes[link], _ = os.ReadFile(s.resolveLinks(link)) // a dangling link is no file
		}
	}
	return s, nil
}

// expandLinks returns the files of the commit, with the blob of its target for each link to a file. A link to a
// directory is expanded only if the disk no longer has it.
func (s *Snapshot) expandLinks() map[string]blob {
	blobs := maps.Clone(s.files)
	for link, storedTarget := range s.links {
		target := s.resolveLinks(link)
		if b, isFile := s.files[target]; isFile {
			blobs[link] = b
		} else if diskTarget, _ := os.Readlink(link); diskTarget != storedTarget {
			for path, b := range s.files {
				if name, ok := strings.CutPrefix(path, target+string(filepath.Separator)); ok {
					blobs[filepath.Join(link, name)] = b
				}
			}
		}
	}
	return blobs
}

// readChanges sets s.Changes to the contents of the blobs that differ from their files on disk.
func (s *Snapshot) readChanges(ctx context.Context, blobs map[string]blob, listed map[string]bool) error {
	// An unlisted path counts as changed: on a case-insensitive file system it may open a renamed file.
	candidates := maps.Clone(blobs)
	maps.DeleteFunc(candidates, func(path string, _ blob) bool { _, ok := listed[path]; return !ok })
	s.diskHashes = hashFiles(candidates)
	maps.DeleteFunc(candidates, func(path string, b blob) bool { return s.diskHashes[path] == "" || s.diskHashes[path] == b.hash })
	filteredHashes, err := hashFilteredFiles(ctx, candidates)
	if err != nil {
		return err
	}
	changed := maps.Clone(blobs)
	maps.DeleteFunc(changed, func(path string, b blob) bool { return s.diskHashes[path] == b.hash || filteredHashes[path] == b.hash })
	if s.Changes, err = readBlobs(ctx, changed); err != nil {
		return err
	}
	for path := range candidates {
		if content, err := os.ReadFile(path); err == nil && bytes.Equal(normalizeNewlines(content), normalizeNewlines(s.Changes[path])) {
			delete(s.Changes, path)
		}
	}
	return nil
}

func normalizeNewlines(text []byte) []byte {
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// Contains reports whether the commit has the content of the file at path, directly or through its symbolic links.
func (s *Snapshot) Contains(path string) bool {
	_, ok := s.files[s.resolveLinks(path)]
	return ok
}

// Paths returns the paths of the commit's regular files.
func (s *Snapshot) Paths() iter.Seq[string] { return maps.Keys(s.files) }

// MissingSubmodules returns the directories of the commit's submodules that are not initialised. They count as empty.
func (s *Snapshot) MissingSubmodules() []string { return s.missingSubmodules }

// IsStale reports whether any file that was compared has been modified or deleted since s was read.
func (s *Snapshot) IsStale() bool {
	compared := make(map[string]blob, len(s.diskHashes))
	for path, hash := range s.diskHashes {
		compared[path] = blob{hash: hash}
	}
	return !maps.Equal(s.diskHashes, hashFiles(compared))
}
