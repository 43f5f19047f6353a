package generated

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/conflictlint/conflictlint/proof/generated/observe"
	"github.com/conflictlint/conflictlint/proof/linter"
)

// batchSize is how many programs are compiled into one binary.
const batchSize = 500

// Result is what a program did, and what the linter says of it.
type Result struct {
	Program  Program
	Seen     observe.Observation
	Findings []linter.Finding
}

// Lab runs and lints programs. It runs each only once.
type Lab struct {
	dir  string
	seen map[string]observe.Observation
}

// NewLab empties the folder of that name below the proof's made code. If it is told to remember, it keeps what
// earlier runs there observed, which holds for as long as only the linter changes.
func NewLab(name string, remember bool) (*Lab, error) {
	l := &Lab{filepath.Join(linter.Root(), linter.Made, name), map[string]observe.Observation{}}
	if !remember {
		return l, os.RemoveAll(l.dir)
	}
	if err := readJSON(l.memory(), &l.seen); !errors.Is(err, fs.ErrNotExist) {
		return l, err
	}
	return l, nil
}

func (l *Lab) memory() string { return filepath.Join(l.dir, "observed.json") }

// File returns where Examine has put the code of its nth program.
func (l *Lab) File(n int) string { return filepath.Join(l.dir, "lint", strconv.Itoa(n), "program.go") }

// Examine runs and lints the programs.
func (l *Lab) Examine(programs []Program) ([]Result, error) {
	var unseen []Program
	listed := map[string]bool{}
	for _, p := range programs {
		if _, ok := l.seen[p.String()]; !ok && !listed[p.String()] {
			unseen, listed[p.String()] = append(unseen, p), true
		}
	}
	for batch := range slices.Chunk(unseen, batchSize) {
		if err := l.run(batch); err != nil {
			return nil, err
		}
	}
	found, err := l.lint(programs)
	results := make([]Result, len(programs))
	for i, p := range programs {
		results[i] = Result{p, l.seen[p.String()], found[strconv.Itoa(i)]}
	}
	return results, err
}

// lint gives each program a package of its own, or the linter would take them for rivals.
func (l *Lab) lint(programs []Program) (map[string][]linter.Finding, error) {
	dir := filepath.Join(l.dir, "lint")
	if err := os.RemoveAll(dir); err != nil || len(programs) == 0 {
		return nil, err
	}
	for i, p := range programs {
		if err := p.write(l.File(i), ""); err != nil {
			return nil, err
		}
	}
	return linter.Run(dir)
}

const runner = `package p

import (
	"testing"

	"` + linter.Module + `/generated/observe"
)

func TestPrograms(t *testing.T) {
	observe.All(t, []observe.Subject{
%s	}, "observed.json")
}
`

// run puts all the programs in one package, which compiles many times as fast, and runs its test.
func (l *Lab) run(programs []Program) error {
	dir := filepath.Join(l.dir, "run")
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	var rows strings.Builder
	for i, p := range programs {
		if err := p.write(filepath.Join(dir, fmt.Sprintf("program%d.go", i)), strconv.Itoa(i)); err != nil {
			return err
		}
		fmt.Fprintf(&rows, "\t\t{Setup: Setup%d, Kind: %q, Path: %#v, Mark: %#v, Lists: %t, Retries: %t},\n",
			i, p.place().Kind, p.place().Path, p.markPath(), p.is("source", "list", "sorted-list"), !p.is("retry", "none"))
	}
	if err := os.WriteFile(filepath.Join(dir, "run_test.go"), fmt.Appendf(nil, runner, &rows), 0o666); err != nil {
		return err
	}
	// The flags apply to this package alone, and make it quicker to compile.
	if out, err := exec.Command("go", "test", "-C", dir, "-gcflags=-N -l", "-vet=off", "-count=1", "-timeout=0").CombinedOutput(); err != nil {
		return fmt.Errorf("run the programs in %s: %w\n%s", dir, err, out)
	}
	var seen []observe.Observation
	if err := readJSON(filepath.Join(dir, "observed.json"), &seen); err != nil {
		return err
	}
	for i, p := range programs {
		l.seen[p.String()] = seen[i]
	}
	text, err := json.Marshal(l.seen)
	return errors.Join(err, os.WriteFile(l.memory(), text, 0o666))
}

func readJSON(file string, into any) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
