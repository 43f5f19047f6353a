//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// ownGit keeps git from the user's settings, and from every repository that is not on this disk.
var ownGit = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
	"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
}

// do runs a command that has to succeed, and returns what it prints.
func (p *project) do(name string, args ...string) string {
	p.t.Helper()
	stdout, stderr, code := p.run(name, args...)
	if code != 0 {
		p.t.Fatalf("%s %q exited %d:\n%s%s", name, args, code, stdout, stderr)
	}
	return strings.TrimSpace(stdout)
}

// commit commits all in the project, which it makes a repository if need be, and returns the commit's name.
func (p *project) commit() string {
	p.t.Helper()
	p.env = append(p.env, ownGit...)
	p.do("git", "init", "--initial-branch=main")
	p.do("git", "add", "--all")
	p.do("git", "commit", "--message=A change")
	return p.do("git", "rev-parse", "HEAD")
}

func (p *project) url() string { return "file://" + filepath.ToSlash(p.dir) }

// replace replaces some text in all Go files.
func (p *project) replace(old, now string) {
	p.t.Helper()
	found := false
	err := fs.WalkDir(os.DirFS(p.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".go" && strings.Contains(p.read(name), old) {
			p.write(name, strings.ReplaceAll(p.read(name), old, now))
			found = true
		}
		return err
	})
	if err != nil || !found {
		p.t.Fatalf("%q was not replaced: %v", old, err)
	}
}

// tag is the version of a published copy.
const tag = "v0.99.0"

// published returns a repository with conflictlint's own source, whose one commit is tagged.
func published(t *testing.T) (p *project, commit string) {
	p = newProject(t)
	for _, dir := range []string{"action", "analyzers", "cmd", "internal", "plugin"} {
		if err := os.CopyFS(filepath.Join(p.dir, dir), os.DirFS(filepath.Join("..", dir))); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range []string{".gitattributes", ".gitignore", "LICENSE", "Makefile", "action.yml", "go.mod", "go.sum", "integrations.mk"} {
		p.write(file, string(must(os.ReadFile(filepath.Join("..", file)))))
	}
	commit = p.commit()
	p.do("git", "tag", tag)
	return p, commit
}
