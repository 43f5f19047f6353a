//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// TestGitLabRecipe runs the script in docs/gate.md, and compares its reports by fingerprint as GitLab does.
func TestGitLabRecipe(t *testing.T) {
	_, section, _ := strings.Cut(string(must(os.ReadFile("../docs/gate.md"))), "## GitLab\n\n```yaml\n")
	recipe, _, _ := strings.Cut(section, "```")
	var pipeline map[string]struct {
		Rules  []struct{ If string }
		Script []string
	}
	if err := yaml.Unmarshal([]byte(recipe), &pipeline); err != nil {
		t.Fatal(err)
	}
	job := pipeline["conflictlint"]
	if !slices.Contains(job.Rules, struct{ If string }{"$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"}) {
		t.Errorf("the rules %v leave the default branch without a report", job.Rules)
	}

	h := newForkedHistory(t)
	type issue struct {
		Fingerprint string
		Location    struct{ Path string }
	}
	runPipeline := func(commit string, expectedExitCode int, variables ...string) (report []issue) {
		t.Helper()
		h.origin.do("git", "checkout", commit)
		shell := &project{t: t, dir: h.origin.dir, env: slices.Concat(h.origin.env, []string{
			"PATH=" + bin("") + string(os.PathListSeparator) + os.Getenv("PATH"), "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=", "CI_MERGE_REQUEST_DIFF_BASE_SHA=",
		}, variables)}
		if stdout, stderr, exitCode := shell.run("bash", "-ec", strings.Join(job.Script, "\n")); exitCode != expectedExitCode || strings.Contains(stdout, "onMain") {
			t.Errorf("with %q: exit code %d, expected %d and no finding of the target\n%s%s", variables, exitCode, expectedExitCode, stdout, stderr)
		}
		if err := json.Unmarshal([]byte(shell.read("code-quality.json")), &report); err != nil {
			t.Fatal(err)
		}
		return report
	}
	expectWidget := func(target, source []issue, expectedNew ...string) {
		t.Helper()
		listMissing := func(from, in []issue) (paths []string) {
			for _, a := range from {
				if !slices.ContainsFunc(in, func(b issue) bool { return a.Fingerprint == b.Fingerprint }) {
					paths = append(paths, a.Location.Path)
				}
			}
			return slices.Compact(paths)
		}
		if added, fixed := listMissing(source, target), listMissing(target, source); len(target) == 0 || fixed != nil || !slices.Equal(added, expectedNew) {
			t.Errorf("of %d findings on the target, %q are fixed and %q are new; expected none and %q", len(target), fixed, added, expectedNew)
		}
	}
	diffBase := "CI_MERGE_REQUEST_DIFF_BASE_SHA="
	expectWidget(runPipeline(h.fork, 0), runPipeline(h.head, 1, diffBase+h.fork), "ctl/onTopic.go")
	expectWidget(runPipeline(h.target, 0), runPipeline(h.merge, 1, diffBase+h.fork, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA="+h.target), "ctl/onTopic.go")
	expectWidget(runPipeline(h.firstOnTopic, 0), runPipeline(h.head, 0, diffBase+h.firstOnTopic))
}
