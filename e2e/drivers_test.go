//go:build e2e

package e2e

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// finding is what all drivers must agree on.
type finding struct {
	File         string // relative, with slashes
	Line, Column int
	Check        string
}

func sorted(list []finding) []finding {
	slices.SortFunc(list, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Check, b.Check))
	})
	return list
}

var checkSuffix = regexp.MustCompile(`\(([a-z]+/[a-z-]+)\)$`)

// parsed takes the check from the end of a message. Any other message stands whole in its place.
func (p *project) parsed(file string, line, column int, message string) finding {
	if filepath.IsAbs(file) {
		file = must(filepath.Rel(p.dir, file))
	}
	if m := checkSuffix.FindStringSubmatch(message); m != nil {
		message = m[1]
	}
	return finding{filepath.ToSlash(filepath.Clean(file)), line, column, message}
}

func (p *project) wantExit(driver string, code int, found []finding, output string) {
	p.t.Helper()
	if code != min(len(found), 1) {
		p.t.Fatalf("%s exited %d with %d findings:\n%s", driver, code, len(found), output)
	}
}

// conflictlint returns the command's errors and warnings, package by package, as the other drivers have to give
// them. A run on all packages folds findings of one cause into one entry, so it checks that such a run loses none.
func (p *project) conflictlint(args ...string) (found []finding) {
	p.t.Helper()
	listing, stderr, code := p.run("go", "list", "./...")
	if code != 0 {
		p.t.Fatal(stderr)
	}
	for _, pkg := range strings.Fields(listing) {
		entries, _ := p.entries(append(args, pkg)...)
		found = append(found, entries...)
	}
	entries, also := p.entries(append(args, "./...")...)
	for _, f := range found {
		if !slices.Contains(entries, f) && !slices.Contains(also, f) {
			p.t.Errorf("%v is not among the whole run's %v, nor what they tell, %v", f, entries, also)
		}
	}
	if len(entries) > len(found) {
		p.t.Errorf("the whole run gives\n%v\nand its packages only\n%v", entries, found)
	}
	return sorted(found)
}

// entries returns the errors and warnings of one run of the command, and the findings that they tell.
func (p *project) entries(args ...string) (found, also []finding) {
	p.t.Helper()
	stdout, stderr, code := p.run(bin("conflictlint"), append(args, "-format", "json")...)
	var out struct {
		Findings []struct {
			finding
			Level string
			Also  []finding
		}
	}
	if err := json.Unmarshal([]byte(stdout), &out); err != nil {
		p.t.Fatalf("%v\n%s", err, stderr)
	}
	for _, f := range out.Findings {
		if f.Level != "note" {
			found, also = append(found, f.finding), append(also, f.Also...)
		}
	}
	p.wantExit("conflictlint", code, found, stdout+stderr)
	return found, also
}

var plainLine = regexp.MustCompile(`(?m)^(.+?\.go):(\d+):(\d+): (.*)$`)

func (p *project) vet(args ...string) (found []finding) {
	p.t.Helper()
	_, stderr, code := p.run("go", append([]string{"vet", "-vettool=" + bin("conflictlint")}, args...)...)
	for _, m := range plainLine.FindAllStringSubmatch(stderr, -1) {
		found = append(found, p.parsed(m[1], must(strconv.Atoi(m[2])), must(strconv.Atoi(m[3])), m[4]))
	}
	p.wantExit("go vet", code, found, stderr)
	return sorted(found)
}

var golangciArgs = []string{
	"run", "--allow-parallel-runners", "--enable-only=conflictlint,nolintlint", "--show-stats=false", "--output.json.path=stdout",
}

// golangci includes what nolintlint reports.
func (p *project) golangci() (found []finding) {
	p.t.Helper()
	stdout, stderr, code := p.run(bin("golangci-lint"), golangciArgs...)
	var out struct {
		Issues []struct {
			Text string
			Pos  struct {
				Filename     string
				Line, Column int
			}
		}
	}
	if err := json.Unmarshal([]byte(stdout), &out); err != nil {
		p.t.Fatalf("%v\n%s", err, stderr)
	}
	for _, i := range out.Issues {
		found = append(found, p.parsed(i.Pos.Filename, i.Pos.Line, i.Pos.Column, i.Text))
	}
	p.wantExit("golangci-lint", code, found, stdout+stderr)
	return sorted(found)
}

// gopls starts the server, and returns our errors and warnings in all files.
func (p *project) gopls() (found []finding) {
	p.t.Helper()
	e := p.startEditor()
	defer e.stop()
	err := fs.WalkDir(os.DirFS(p.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if !strings.HasSuffix(name, ".go") {
			return err
		}
		e.open(name)
		for _, d := range e.pull(name) {
			if d.Severity <= severityWarning {
				found = append(found, p.parsed(name, d.Range.Start.Line+1, d.Range.Start.Character+1, d.Message))
			}
		}
		return err
	})
	if err != nil {
		p.t.Fatal(err)
	}
	return sorted(found)
}

// agree checks that every driver gives exactly the wanted findings.
func (p *project) agree(step string, want []finding) {
	p.t.Helper()
	for driver, got := range map[string][]finding{
		"conflictlint": p.conflictlint(), "go vet": p.vet("./..."), "golangci-lint": p.golangci(), "gopls": p.gopls(),
	} {
		if !slices.Equal(got, want) {
			p.t.Errorf("%s: %s gives\n%v\nwant\n%v", step, driver, got, want)
		}
	}
}

// without returns the list less the findings that drop picks, of which there must be some.
func (p *project) without(list []finding, drop func(finding) bool) []finding {
	p.t.Helper()
	rest := slices.DeleteFunc(slices.Clone(list), drop)
	if len(rest) == len(list) {
		p.t.Fatalf("the finding that this step needs is not among %v", list)
	}
	return rest
}
