//go:build e2e

package e2e

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// project is a module in a temporary folder, with caches of its own that last from run to run.
type project struct {
	t   *testing.T
	dir string
	env []string
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func bin(name string) string { return must(filepath.Abs(filepath.Join("..", "bin", name))) }

func newProject(t *testing.T) *project {
	p := &project{t: t, dir: filepath.Join(must(filepath.EvalSymlinks(t.TempDir())), "my project")}
	caches := t.TempDir()
	p.env = os.Environ()
	for _, name := range []string{"CONFLICTLINT_CACHE", "GOLANGCI_LINT_CACHE", "GOPLSCACHE"} {
		p.env = append(p.env, name+"="+filepath.Join(caches, name))
	}
	p.write(".golangci.yml", string(must(os.ReadFile("../examples/.golangci.yml"))))
	return p
}

func stubs(t *testing.T) *project {
	p := newProject(t)
	for _, f := range must(txtar.ParseFile("testdata/stubs.txtar")).Files {
		p.write(f.Name, string(f.Data))
	}
	return p
}

func example(t *testing.T) *project {
	p := newProject(t)
	if err := os.CopyFS(p.dir, os.DirFS("../examples/operator")); err != nil {
		t.Fatal(err)
	}
	if _, stderr, code := p.run("go", "mod", "download"); code != 0 {
		t.Fatal(stderr)
	}
	return p
}

func (p *project) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(p.dir, name))))
}

func (p *project) write(name, content string) {
	p.t.Helper()
	name = filepath.Join(p.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
		p.t.Fatal(err)
	}
}

// comment appends a comment to a line, so that no finding moves.
func (p *project) comment(file string, line int, text string) {
	lines := strings.Split(p.read(file), "\n")
	code, _, _ := strings.Cut(lines[line-1], " //")
	lines[line-1] = code + " " + text
	p.write(file, strings.Join(lines, "\n"))
}

func (p *project) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), name, args...)
	cmd.Dir, cmd.Env = p.dir, p.env
	return cmd
}

func (p *project) run(name string, args ...string) (stdout, stderr string, code int) {
	p.t.Helper()
	var out, errs bytes.Buffer
	cmd := p.command(name, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		p.t.Fatalf("%v; run these tests with \"make e2e\"", err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}
