// Package drivertest makes projects for the tests of the driver and the command.
package drivertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// Enter writes a txtar archive to a new folder, whose name has a space in it, and makes that the
// working directory. The test gets an empty cache, and a go command that stays off the network.
func Enter(t *testing.T, archive string) (dir string) {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	Must(t, err)
	dir = filepath.Join(parent, "a project")
	Must(t, os.Mkdir(dir, 0o750))
	t.Chdir(dir)
	t.Setenv("CONFLICTLINT_CACHE", t.TempDir())
	for name, value := range map[string]string{"GOFLAGS": "", "GOWORK": "", "GOPROXY": "off", "GOTOOLCHAIN": "local", "GO111MODULE": "", "GITHUB_STEP_SUMMARY": ""} {
		t.Setenv(name, value)
	}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		Write(t, file.Name, string(file.Data))
	}
	return dir
}

// Write makes or replaces a file.
func Write(t *testing.T, name, text string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(name), 0o750))
	Must(t, os.WriteFile(name, []byte(text), 0o600))
}

// Read returns the text of a file.
func Read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	Must(t, err)
	return string(text)
}

// Edit replaces the first occurrence of some text in a file.
func Edit(t *testing.T, name, old, replacement string) {
	t.Helper()
	before, after, found := strings.Cut(Read(t, name), old)
	if !found {
		t.Fatalf("%s lacks %q", name, old)
	}
	Write(t, name, before+replacement+after)
}

// Must ends the test if there is an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Git runs git in the working directory, with none of the user's settings, and returns what it prints.
func Git(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Commit commits all in the working directory, which it makes a repository if need be.
func Commit(t *testing.T) {
	t.Helper()
	Git(t, "init", "--initial-branch=main")
	Git(t, "add", "--all")
	Git(t, "commit", "--message=A change")
}
