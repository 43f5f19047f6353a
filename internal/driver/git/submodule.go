package git

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// addSubmodule lists the submodule that parentCommit has at the relative path name. It reads the checked-out
// repository, or else the one that git retains after the submodule is moved, removed or deinitialised.
func (t *tree) addSubmodule(ctx context.Context, parent Repo, parentCommit, name, commit string) error {
	dir := parent.joinPath(name)
	checkout, isCheckedOut := openNested(dir)
	if isCheckedOut && checkout.hasCommit(ctx, commit) {
		return t.add(ctx, checkout, commit)
	}
	if retained := (Repo{dir, parent.findModuleDir(ctx, parentCommit, name)}); retained.gitDir != "" && retained.hasCommit(ctx, commit) {
		return t.add(ctx, retained, commit)
	}
	if isCheckedOut {
		return fmt.Errorf(`the submodule %s lacks the commit %s that the base records; run "git fetch origin %[2]s" in it`, dir, commit)
	}
	t.missingSubmodules = append(t.missingSubmodules, dir)
	return nil
}

// openNested returns the repository whose work tree is dir, if there is one.
func openNested(dir string) (Repo, bool) {
	return Repo{dir, filepath.Join(dir, ".git")}, isWorkTree(dir)
}

func (r Repo) hasCommit(ctx context.Context, commit string) bool {
	found, _ := r.lookUp(ctx, commit) // a repository that cannot be opened has no commit
	return found != ""
}

// findModuleDir returns the git directory for the submodule that commit has at the relative path name. It returns ""
// if .gitmodules has no such entry.
func (r Repo) findModuleDir(ctx context.Context, commit, name string) string {
	out, _ := r.run(ctx, "", "config", "-z", "--blob", commit+":.gitmodules", "--get-regexp", `^submodule\..*\.path$`) // it fails if there is no entry
	for _, record := range splitRecords(out) {
		if key, ok := strings.CutSuffix(record, ".path\n"+name); ok {
			if gitDir, err := r.run(ctx, "", "rev-parse", "--absolute-git-dir"); err == nil {
				return filepath.Join(strings.TrimSpace(string(gitDir)), "modules", strings.TrimPrefix(key, "submodule."))
			}
		}
	}
	return ""
}
