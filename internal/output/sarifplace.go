package output

import (
	"bytes"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"honnef.co/go/tools/sarif"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

const sarifRoot = "%SRCROOT%"

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// sarifFile names a file from the root or, if it lies outside that, in full.
func (r *Report) sarifFile(file string) sarif.ArtifactLocation {
	path := Relative(r.Dir, file)
	if !filepath.IsLocal(path) {
		return sarif.ArtifactLocation{URI: fileURI(file)}
	}
	return sarif.ArtifactLocation{URI: (&url.URL{Path: path}).String(), URIBaseID: sarifRoot}
}

func utf16Len(text string) int { return len(utf16.Encode([]rune(text))) }

func (r *Report) sarifLocation(files sources, pos source.Pos) sarif.PhysicalLocation {
	region := sarif.Region{StartLine: int(pos.Line), StartColumn: int(pos.Col)}
	if before, span, _, ok := files.split(pos); ok {
		region.StartColumn = 1 + utf16Len(before)
		region.EndColumn = region.StartColumn + utf16Len(span)
	}
	return sarif.PhysicalLocation{ArtifactLocation: r.sarifFile(pos.File), Region: region}
}

func (r *Report) sarifFixes(files sources, fix *report.Fix) []sarif.Fix {
	if fix == nil {
		return nil
	}
	var changes []sarif.ArtifactChange
	for _, edit := range fix.Edits {
		file := r.sarifFile(edit.File)
		i := slices.IndexFunc(changes, func(c sarif.ArtifactChange) bool { return c.ArtifactLocation == file })
		if i < 0 {
			i, changes = len(changes), append(changes, sarif.ArtifactChange{ArtifactLocation: file})
		}
		var deleted sarif.Region
		deleted.StartLine, deleted.StartColumn = files.locate(edit.File, edit.Start)
		deleted.EndLine, deleted.EndColumn = files.locate(edit.File, edit.End)
		changes[i].Replacements = append(changes[i].Replacements, sarif.Replacement{DeletedRegion: deleted, InsertedContent: sarif.ArtifactContent{Text: edit.New}})
	}
	return []sarif.Fix{{Description: sarif.Message{Text: sarifText.Replace(fix.Message)}, ArtifactChanges: changes}}
}

// locate returns the line of an offset in a file, and its column in UTF-16 code units.
func (s sources) locate(file string, offset int) (line, column int) {
	lines := s.lines(file)
	for i, text := range lines {
		if offset <= len(text) {
			return i + 1, 1 + utf16Len(string(text[:offset]))
		}
		offset -= len(text) + 1
	}
	return len(lines) + 1, 1
}

// lineHashes holds, for the files that have been asked for, the name that GitHub's code scanning gives each line. It is
// the only fingerprint that GitHub reads, and its upload action objects to any other value under that key.
type lineHashes map[string][]string

func (h lineHashes) at(files sources, pos source.Pos) (string, bool) {
	if h[pos.File] == nil {
		h[pos.File] = hashLines(string(bytes.Join(files.lines(pos.File), []byte("\n"))))
	}
	if !pos.IsValid() || int(pos.Line) > len(h[pos.File]) {
		return "", false
	}
	return h[pos.File][pos.Line-1], true
}

var significant = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "")

// hashLines hashes the hundred code units from the start of each line, blanks aside, and numbers equal hashes.
func hashLines(text string) (hashes []string) {
	const window, base, endOfFile = 100, 37, 0xffff
	units := append(utf16.Encode([]rune(significant.Replace(text))), endOfFile)
	padded, seen := append(units, make([]uint16, window)...), map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var sum uint64
		for _, unit := range padded[start : start+window] {
			sum = sum*base + uint64(unit)
		}
		seen[sum]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", sum, seen[sum]))
	}
	return hashes
}
