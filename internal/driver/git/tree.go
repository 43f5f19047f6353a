package git

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

const (
	symlinkMode   = "120000"
	submoduleMode = "160000"
)

// blob identifies the content of a file in the repository that stores it.
type blob struct {
	repo Repo
	hash string
}

// tree lists a commit and the commits of its submodules, by absolute path.
type tree struct {
	files             map[string]blob   // regular files
	links             map[string]string // the target of each symbolic link, as stored
	missingSubmodules []string          // directories of submodules for which the clone has no repository
}

// add lists a commit of r into t.
func (t *tree) add(ctx context.Context, r Repo, commit string) error {
	out, err := r.run(ctx, "", "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	links := map[string]blob{}
	for _, record := range splitRecords(out) {
		header, name, _ := strings.Cut(record, "\t")
		fields, path := strings.Fields(header), r.joinPath(name) // mode, type and hash
		switch fields[0] {
		case symlinkMode:
			links[path] = blob{r, fields[2]}
		case submoduleMode:
			if err := t.addSubmodule(ctx, r, commit, name, fields[2]); err != nil {
				return err
			}
		default:
			t.files[path] = blob{r, fields[2]}
		}
	}
	targets, err := readBlobs(ctx, links)
	for path, target := range targets {
		t.links[path] = filepath.FromSlash(string(target))
	}
	return err
}

// resolveLinks returns path with the symbolic links of t resolved. A cycle leaves a path that is in t.links.
func (t *tree) resolveLinks(path string) string {
	const maxLinkCount = 40
	for range maxLinkCount {
		link := path
		for t.links[link] == "" {
			if link == filepath.Dir(link) {
				return path
			}
			link = filepath.Dir(link)
		}
		target := t.links[link]
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(link), target)
		}
		path = filepath.Join(target, path[len(link):])
	}
	return path
}

// readBlobs returns the contents of blobs under the same keys. It runs git once for each repository.
func readBlobs(ctx context.Context, blobs map[string]blob) (map[string][]byte, error) {
	contents := make(map[string][]byte, len(blobs))
	for r, paths := range groupByRepo(blobs) {
		var request strings.Builder
		for _, path := range paths {
			request.WriteString(blobs[path].hash + "\n")
		}
		out, err := r.run(ctx, request.String(), "cat-file", "--batch=%(objectsize)")
		if err != nil {
			return nil, err
		}
		response := bufio.NewReader(bytes.NewReader(out))
		for _, path := range paths {
			var size int
			if _, err = fmt.Fscanln(response, &size); err == nil {
				content := make([]byte, size+1) // a newline follows
				_, err = io.ReadFull(response, content)
				contents[path] = content[:size]
			}
			if err != nil {
				return nil, fmt.Errorf(`this clone lacks the object %s for %s; run "git fetch --refetch"`, blobs[path].hash, path)
			}
		}
	}
	return contents, nil
}

func groupByRepo(blobs map[string]blob) map[Repo][]string {
	paths := map[Repo][]string{}
	for path, b := range blobs {
		paths[b.repo] = append(paths[b.repo], path)
	}
	return paths
}

func (r Repo) joinPath(name string) string { return filepath.Join(r.Root, filepath.FromSlash(name)) }

// splitRecords splits the output of a command that was run with -z.
func splitRecords(out []byte) []string {
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
}
