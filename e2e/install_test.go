//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	modulePath  = "github.com/conflictlint/conflictlint"
	commandPath = modulePath + "/cmd/conflictlint"
)

// takeModuleFrom makes the go command fetch conflictlint from a local repository, into a module cache of its own.
func (p *project) takeModuleFrom(source *project) {
	downloaded := "file://" + filepath.ToSlash(p.do("go", "env", "GOMODCACHE")) + "/cache/download"
	p.env = append(p.env,
		"GOPROXY="+downloaded+","+p.do("go", "env", "GOPROXY"), "GOPRIVATE="+modulePath, "GOSUMDB=off",
		"GOMODCACHE="+p.t.TempDir(), "GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url."+source.url()+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+modulePath)
	p.env = append(p.env, ownGit...)
}

func (p *project) wantVersion(got string, parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			p.t.Errorf("the version %q lacks %q", got, part)
		}
	}
}

func TestPinnedInstalls(t *testing.T) {
	source, tagged := published(t)
	p := stubs(t)
	p.takeModuleFrom(source)
	p.wantVersion(p.do("go", "run", commandPath+"@"+tag, "version"), " "+tag+" ", "module h1:")

	// The tool has a module file of its own, so the project's versions stay as they are.
	own := p.read("go.mod")
	p.do("go", "mod", "init", "-modfile=conflictlint.mod", "tools")
	p.do("go", "get", "-modfile=conflictlint.mod", "-tool", commandPath+"@"+tag)
	stdout, stderr, code := p.run("go", "tool", "-modfile=conflictlint.mod", "conflictlint", "./...")
	if code != 1 || !strings.Contains(stdout, discarded) || p.read("go.mod") != own {
		t.Errorf("go tool exited %d, and go.mod is\n%s\n%s%s", code, p.read("go.mod"), stdout, stderr)
	}

	source.env = append(source.env, "GOFLAGS=-buildvcs=true")
	source.do("make", "dist", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	name := strings.Join([]string{"conflictlint", tag, runtime.GOOS, runtime.GOARCH}, "-")
	p.do("tar", "-xzf", filepath.Join(source.dir, "dist", name+".tar.gz"))
	p.wantVersion(p.do(filepath.Join(p.dir, name, "conflictlint"), "version"), " "+tag+" ", "commit "+tagged)

	source.write("NEWS", "")
	later, programs := source.commit(), t.TempDir()
	p.env = append(p.env, "GOBIN="+programs)
	p.do("go", "install", commandPath+"@"+later)
	p.wantVersion(p.do(filepath.Join(programs, "conflictlint"), "version"), "commit "+later[:12])
}

func TestReadmeShowsTheWorkflow(t *testing.T) {
	if workflow := string(must(os.ReadFile("../examples/workflow.yml"))); !strings.Contains(string(must(os.ReadFile("../README.md"))), workflow) {
		t.Errorf("the README lacks examples/workflow.yml, which is what actionlint checks:\n%s", workflow)
	}
}
