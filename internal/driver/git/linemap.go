package git

import (
	"context"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// LineMap translates positions in the work tree to positions in a commit.
type LineMap struct {
	repo   Repo
	commit string
	// commitPaths holds the path in the commit of each file that differs, by its absolute path in the work tree.
	// It is "" for a file that the commit lacks.
	commitPaths map[string]string
	hunks       map[string][]hunk // filled on demand
}

// hunk is a range [start, end) of lines in the work tree that differs from the commit, where the range ends at commitEnd.
type hunk struct{ start, end, commitEnd int32 }

// NewLineMap compares the work tree's tracked files with the revision rev, and detects renames.
func (r Repo) NewLineMap(ctx context.Context, rev string) (*LineMap, error) {
	commit, err := r.Commit(ctx, rev)
	if err != nil {
		return nil, err
	}
	out, err := r.run(ctx, "", "diff-index", "-z", "--name-status", "--find-renames", "-l0", "--diff-filter=AMR", commit, "--")
	if err != nil {
		return nil, err
	}
	m := &LineMap{repo: r, commit: commit, commitPaths: map[string]string{}, hunks: map[string][]hunk{}}
	// A record is a status and a path. That of a rename ends with the new path.
	for fields := strings.Split(string(out), "\x00"); len(fields) > 2; fields = fields[2:] {
		switch path := filepath.Join(r.Root, fields[1]); fields[0][0] {
		case 'A':
			m.commitPaths[path] = ""
		case 'M':
			m.commitPaths[path] = path
		case 'R':
			m.commitPaths[filepath.Join(r.Root, fields[2])] = path
			fields = fields[1:]
		}
	}
	return m, nil
}

// Translate returns the position that pos has in the commit, or an invalid position if the commit lacks its line.
// A position in a file that git does not track is returned unchanged.
func (m *LineMap) Translate(ctx context.Context, pos source.Pos) (source.Pos, error) {
	commitPath, differs := m.commitPaths[pos.File]
	if !differs {
		return pos, nil
	}
	if commitPath == "" {
		return source.Pos{}, nil
	}
	hunks, err := m.loadHunks(ctx, pos.File, commitPath)
	if err != nil {
		return source.Pos{}, err
	}
	var offset int32
	for _, h := range hunks {
		if pos.Line >= h.end {
			offset = h.commitEnd - h.end
		} else if pos.Line >= h.start {
			return source.Pos{}, nil
		}
	}
	pos.File, pos.Line = commitPath, pos.Line+offset
	return pos, nil
}

var hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

// loadHunks returns the differences between path in the work tree and commitPath in the commit, in order.
func (m *LineMap) loadHunks(ctx context.Context, path, commitPath string) ([]hunk, error) {
	hunks, loaded := m.hunks[path]
	if loaded {
		return hunks, nil
	}
	// The patience algorithm aligns unique lines first, so that a repeated statement stays with its function.
	patch, err := m.repo.run(ctx, "", "diff-index", "--unified=0", "--text", "--patience", "--find-renames", m.commit,
		"--", ":(literal)"+commitPath, ":(literal)"+path)
	if err != nil {
		return nil, err
	}
	for _, header := range hunkHeader.FindAllStringSubmatch(string(patch), -1) {
		_, commitEnd := parseRange(header[1], header[2])
		start, end := parseRange(header[3], header[4])
		hunks = append(hunks, hunk{start, end, commitEnd})
	}
	m.hunks[path] = hunks
	return hunks, nil
}

// parseRange converts the digits of a hunk header to a half-open range. In a header the count defaults to 1, and an
// empty range names the line before it.
func parseRange(firstDigits, countDigits string) (start, end int32) {
	first, _ := strconv.Atoi(firstDigits)
	count, err := strconv.Atoi(countDigits)
	if err != nil {
		count = 1
	}
	if count == 0 {
		first++
	}
	return int32(first), int32(first + count)
}
