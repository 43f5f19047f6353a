// Package git reads a repository through the git command. It uses only plumbing that writes nothing, not even the
// index's timestamps, and passes what the user typed on standard input, where it cannot be taken for an option.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Root returns the top folder of the work tree that holds dir, or "" if there is none.
func Root(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if isWorkTree(dir) {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func isWorkTree(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// Repo is a work tree.
type Repo struct {
	Root   string
	gitDir string // set for a nested repository, whose Root need not exist
}

// Open returns the work tree that holds dir.
func Open(dir string) (Repo, error) {
	root := Root(dir)
	if root == "" {
		return Repo{}, errors.New("this folder is in no git repository; run it in a clone, or use a baseline")
	}
	return Repo{Root: root}, nil
}

const deepen = `this clone is shallow: run "git fetch --unshallow", or check out with "fetch-depth: 0" in GitHub Actions or "GIT_DEPTH: 0" in GitLab`

// Commit returns the full name of the commit that a revision stands for.
func (r Repo) Commit(ctx context.Context, rev string) (string, error) {
	if commit, err := r.lookUp(ctx, rev); commit != "" || err != nil {
		return commit, err
	}
	cure := `check its spelling, or fetch it with "git fetch"`
	if remote, _ := r.lookUp(ctx, "origin/"+rev); remote != "" {
		cure = fmt.Sprintf("there is no such local branch, so name %q", "origin/"+rev)
	} else if r.isShallow(ctx) {
		cure = deepen
	}
	return "", fmt.Errorf("git knows no commit %q; %s", rev, cure)
}

// lookUp returns "" for a revision that names no commit.
func (r Repo) lookUp(ctx context.Context, rev string) (string, error) {
	// The suffix cannot be appended to rev itself: in ":/text" it would become part of the text.
	hash, err := r.resolveObject(ctx, rev)
	if hash == "" {
		return "", err
	}
	return r.resolveObject(ctx, hash+"^{commit}")
}

var objectLine = regexp.MustCompile(`^([0-9a-f]+)\n$`)

// resolveObject returns the hash of the object that name stands for, or "" if there is none.
func (r Repo) resolveObject(ctx context.Context, name string) (string, error) {
	out, err := r.run(ctx, name+"\n", "cat-file", "--batch-check=%(objectname)")
	if match := objectLine.FindSubmatch(out); match != nil {
		return string(match[1]), nil
	}
	return "", err
}

// MergeBase returns the commit at which HEAD left a branch, or last merged it.
func (r Repo) MergeBase(ctx context.Context, branch string) (string, error) {
	tip, err := r.Commit(ctx, branch)
	if err != nil {
		return "", err
	}
	out, err := r.run(ctx, "", "merge-base", tip, "HEAD")
	if _, isSilent := errors.AsType[*exec.ExitError](err); !isSilent {
		return strings.TrimSpace(string(out)), err
	}
	cure := "name the branch that this one was made from"
	if r.isShallow(ctx) {
		cure = deepen
	}
	return "", fmt.Errorf("HEAD and %q have no commit in common; %s", branch, cure)
}

func (r Repo) isShallow(ctx context.Context) bool {
	out, _ := r.run(ctx, "", "rev-parse", "--is-shallow-repository") // it only picks the advice
	return strings.TrimSpace(string(out)) == "true"
}

// outerRepoVariable matches the environment variables by which a hook's git is directed to the outer repository.
var outerRepoVariable = regexp.MustCompile(`^GIT_(INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY)=`)

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// run returns git's complaint as the error or, if it made none, wraps how it ended.
func (r Repo) run(ctx context.Context, input string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = r.Root, strings.NewReader(input), &complaint
	if r.gitDir != "" {
		for !isDirectory(cmd.Dir) && cmd.Dir != filepath.Dir(cmd.Dir) {
			cmd.Dir = filepath.Dir(cmd.Dir)
		}
		cmd.Env = append(slices.DeleteFunc(cmd.Environ(), outerRepoVariable.MatchString), "GIT_DIR="+r.gitDir, "GIT_WORK_TREE="+cmd.Dir)
	}
	out, err := cmd.Output()
	switch {
	case err == nil:
		return out, nil
	case complaint.Len() > 0:
		return nil, fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(complaint.Bytes()))
	}
	return nil, fmt.Errorf("running git %s: %w", args[0], err)
}
