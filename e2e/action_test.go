//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// pullRequest is a repository whose branch "topic" has been merged into the branch "merge", as GitHub does for a test merge.
type pullRequest struct {
	origin              *project
	target, head, merge string
}

// openPullRequest merges "topic" into a copy of "main".
func openPullRequest(origin *project) pullRequest {
	origin.do("git", "checkout", "-B", "merge", "main")
	origin.do("git", "merge", "--no-ff", "--no-edit", "topic")
	origin.do("git", "checkout", "main")
	origin.do("git", "update-ref", "refs/pull/7/head", "topic")
	commits := strings.Fields(origin.do("git", "rev-parse", "main", "topic", "merge"))
	return pullRequest{origin, commits[0], commits[1], commits[2]}
}

func (p pullRequest) makeEvent(name string) contexts {
	sha := p.merge
	if name == "pull_request_target" {
		sha = p.target
	}
	return contexts{
		"github.event_name": name, "github.sha": sha, "github.event.pull_request.head.sha": p.head,
		"github.event.pull_request.base.sha": p.target, "github.event.pull_request.base.ref": "main",
	}
}

func makePushEvent(branch, before, after string) contexts {
	return contexts{"github.event_name": "push", "github.ref": "refs/heads/" + branch, "github.event.before": before, "github.sha": after}
}

const ctlHeader = "package ctl\n\nimport \"example.com/stubs/store\"\n\n"

// commitFault commits the file ctl/NAME.go, with a fault on line 5.
func (p *project) commitFault(name string) string {
	p.write("ctl/"+name+".go", ctlHeader+"func "+name+"(c store.Client, w *store.Widget) { c.Update(w) }\n")
	return p.commit()
}

// The annotations of the faults in forkedHistory.
const oldFault, targetFault, topicFault = "file=ctl/ctl.go,", "file=ctl/onMain.go,", "file=ctl/onTopic.go,"

// forkedHistory is a project with old faults. The first of two commits on "topic" adds one, and so does "main".
type forkedHistory struct {
	pullRequest
	fork, firstOnTopic string
}

func newForkedHistory(t *testing.T) (h forkedHistory) {
	origin := stubs(t)
	origin.write("cmd/main.go", "package main\n\nfunc main() {}\n") // for which the go command runs git
	h.fork = origin.commit()
	origin.do("git", "tag", "v1")
	origin.commitFault("onMain")
	origin.do("git", "checkout", "-b", "topic", h.fork)
	h.firstOnTopic = origin.commitFault("onTopic")
	origin.write("README", "")
	origin.commit()
	h.pullRequest = openPullRequest(origin)
	return h
}

// TestAction has subtests so that the action is built once.
func TestAction(t *testing.T) {
	r := newRunner(t)
	t.Run("bases", r.testBases)
	t.Run("wrong checkouts", r.testWrongCheckouts)
	t.Run("merged pull requests", r.testMergedPullRequests)
	t.Run("invalid inputs", r.testInvalidInputs)
	t.Run("container", r.testContainer)
	t.Run("cache", r.testCache)
	t.Run("annotated lines", r.testAnnotatedLines)
	t.Run("compile error", r.testCompileError)
}

func (r runner) testBases(t *testing.T) {
	h := newForkedHistory(t)
	pull, noCommit := h.makeEvent("pull_request"), strings.Repeat("0", 40)
	h.origin.do("git", "tag", "main", h.head)
	workflowRun := contexts{"github.event_name": "workflow_run", "github.event.workflow_run.head_commit.id": h.head}
	comment := contexts{"github.event_name": "issue_comment", "github.event.issue.number": "7"}
	topicOnly, allOnTopic := []string{topicFault}, []string{oldFault, topicFault}
	for _, c := range []struct {
		name, checkout string
		event          contexts
		exitCode       int
		faults         []string
	}{
		{"the merge", h.merge, pull, 1, topicOnly},
		{"the head, with a tag named as the target", h.head, pull, 1, topicOnly},
		{"pull_request_target on the head", h.head, h.makeEvent("pull_request_target"), 1, topicOnly},
		{"pull_request_target on the merge", h.merge, h.makeEvent("pull_request_target"), 1, topicOnly},
		{"a review", h.merge, h.makeEvent("pull_request_review"), 1, topicOnly},
		{"a newer head", h.head, pull.withValue("github.event.pull_request.head.sha", h.firstOnTopic), 1, topicOnly},
		{"a subdirectory", h.merge, pull.withValue("inputs.working-directory", "ctl"), 1, topicOnly},
		{"a merge queue", h.merge, contexts{"github.event_name": "merge_group", "github.sha": h.merge, "github.event.merge_group.base_sha": h.target}, 1, topicOnly},
		{"a harmless push", h.head, makePushEvent("topic", h.firstOnTopic, h.head), 0, nil},
		{"a push of two commits", h.head, makePushEvent("topic", h.fork, h.head), 1, topicOnly},
		{"a new branch", h.head, makePushEvent("topic", noCommit, h.head), 1, topicOnly},
		{"a new branch with no commit of its own", h.fork, makePushEvent("release", noCommit, h.fork), 0, nil},
		{"the first push of the default branch", h.target, makePushEvent("main", noCommit, h.target), 1, []string{oldFault, targetFault}},
		{"a push to the base", h.target, makePushEvent("main", h.fork, h.target).withValue("inputs.base", "origin/main"), 1, []string{targetFault}},
		{"a tag as the base", h.merge, pull.withValue("inputs.base", "v1"), 1, []string{targetFault, topicFault}},
		{"a relative base", h.head, pull.withValue("inputs.base", "topic~1"), 0, nil},
		{"an abbreviated base", h.head, pull.withValue("inputs.base", h.firstOnTopic[:10]), 0, nil},
		{"a base that has the change", h.merge, pull.withValue("inputs.base", "origin/merge"), 1, topicOnly},
		{"arguments on two lines", h.merge, pull.withValue("inputs.args", "-fail-on never\r\n./ctl/...\n"), 0, topicOnly},
		{"all findings", h.merge, pull.withValue("inputs.only-new", "false"), 1, []string{oldFault, targetFault, topicFault}},
		{"a schedule", h.head, contexts{"github.event_name": "schedule", "github.sha": h.target}, 1, allOnTopic},
		{"workflow_run", h.head, workflowRun.withValue("inputs.base", "origin/main"), 1, topicOnly},
		{"a comment on the pull request", h.head, comment.withValue("github.event.issue.pull_request", "Object"), 1, allOnTopic},
		{"a comment on an issue", h.fork, comment, 1, []string{oldFault}},
	} {
		t.Run(c.name, func(t *testing.T) {
			others := slices.DeleteFunc([]string{oldFault, targetFault, topicFault}, func(fault string) bool { return slices.Contains(c.faults, fault) })
			result := r.runJob(checkOut(t, h.origin, c.checkout), c.event)
			// The head lacks the target's file, so that fault is in the text of an annotation.
			result.log = strings.ReplaceAll(result.log, "::ctl/onMain.go:5:", targetFault)
			result.expect(t, c.exitCode, c.faults...).expectAbsent(t, others...)
		})
	}

	t.Run("a complete clone needs no fetch", func(t *testing.T) {
		workspace := checkOut(t, h.origin, h.head)
		workspace.do("git", "fetch", "--no-tags", "--unshallow", "origin")
		workspace.do("git", "remote", "set-url", "origin", t.TempDir())
		r.runJob(workspace, pull).expect(t, 1, topicFault).expectAbsent(t, oldFault)
	})
	t.Run("a force push that undoes a fix", func(t *testing.T) {
		h.origin.do("git", "checkout", "-b", "fixed", h.head)
		h.origin.do("git", "rm", "ctl/onTopic.go")
		event := makePushEvent("topic", h.origin.commit(), h.head)
		r.runJob(checkOut(t, h.origin, h.head), event).expect(t, 1, topicFault).expectAbsent(t, oldFault)
	})
}

func (r runner) testWrongCheckouts(t *testing.T) {
	h := newForkedHistory(t)
	target := h.makeEvent("pull_request_target")
	const pullRef = "${{ github.event.pull_request.head.sha }}"
	for _, c := range []struct {
		name, checkout string
		event          contexts
		ref            string
	}{
		{"pull_request_target", h.target, target, pullRef},
		{"with a base", h.target, target.withValue("inputs.base", "v1"), pullRef},
		{"with all findings", h.target, target.withValue("inputs.only-new", "false"), pullRef},
		{"the target", h.target, h.makeEvent("pull_request"), pullRef},
		{"an older head", h.firstOnTopic, h.makeEvent("pull_request_review"), pullRef},
		{"a push", h.target, makePushEvent("topic", h.fork, h.head), "${{ github.sha }}"},
		{"workflow_run", h.target, contexts{"github.event_name": "workflow_run", "github.event.workflow_run.head_commit.id": h.head}, "${{ github.event.workflow_run.head_commit.id }}"},
		{"check_suite", h.target, contexts{"github.event_name": "check_suite", "github.event.check_suite.head_sha": h.head}, "${{ github.event.check_suite.head_sha }}"},
		{"a comment", h.target, contexts{"github.event_name": "issue_comment", "github.event.issue.number": "7", "github.event.issue.pull_request": "Object"}, "refs/pull/7/head"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r.runJob(checkOut(t, h.origin, c.checkout), c.event).expect(t, 2, "about the commit "+h.head, "does not contain it", `"ref: `+c.ref+`"`)
		})
	}
	dispatch := contexts{"github.event_name": "workflow_dispatch", "inputs.base": "main"}
	r.runJob(checkOut(t, h.origin, h.target), dispatch).expect(t, 2, "compared with itself")
	r.runJob(checkOut(t, h.origin, h.head), dispatch).expect(t, 1, topicFault).expectAbsent(t, oldFault)
}

// After the merge, the target branch contains the change and cannot be the base.
func (r runner) testMergedPullRequests(t *testing.T) {
	h := newForkedHistory(t)
	h.origin.do("git", "cherry-pick", h.firstOnTopic, h.head)
	rebased := h.origin.do("git", "rev-parse", "HEAD")
	open := h.makeEvent("pull_request_target").withValue("github.event.pull_request.merge_commit_sha", rebased)
	closed := open.withValue("github.event.pull_request.merged_at", "2027-01-01T00:00:00Z")
	r.runJob(checkOut(t, h.origin, rebased), closed).expect(t, 1, topicFault).expectAbsent(t, oldFault, "onMain")
	r.runJob(checkOut(t, h.origin, rebased), open).expect(t, 2, "does not contain it")

	h.origin.do("git", "reset", "--hard", h.merge)
	r.runJob(checkOut(t, h.origin, h.head), h.makeEvent("pull_request")).expect(t, 1, topicFault).expectAbsent(t, oldFault)
}

func (r runner) testInvalidInputs(t *testing.T) {
	h := newForkedHistory(t)
	const notAName, notFetched = "has to name a branch, a tag or a commit", "could not be fetched"
	for _, c := range []struct{ name, value, expected string }{
		{"inputs.base", "mian", "couldn't find remote ref mian"},
		{"inputs.base", "+main:refs/heads/x", notAName},
		{"inputs.base", "refs/heads/*", notAName},
		{"inputs.base", "^main", notAName},
		{"inputs.base", "+main", notFetched},
		{"inputs.base", "--all", notFetched},
		{"inputs.base", "main~9", "names no commit"},
		{"inputs.base", "5%\r\n::notice::text", `"5%25%0D%0A::notice::text"`},
		{"inputs.only-new", "no\n::notice::text", `true or false, but is "no%0A::notice::text"`},
		{"inputs.args", "./$(pwd)*", "$(pwd)*"},
		{"inputs.args", "-##[notice]text", "-## [notice]text"},
		{"github.event.pull_request.base.ref", "main:refs/heads/x", notAName},
		{"github.event.pull_request.head.sha", "--all", "has to be a commit ID"},
	} {
		t.Run(c.name+"="+c.value, func(t *testing.T) {
			event := h.makeEvent("pull_request").withValue(c.name, c.value)
			r.runJob(checkOut(t, h.origin, h.head), event).expect(t, 2, c.expected).expectAbsent(t, "\n::notice", "##[")
		})
	}
	h.origin.do("git", "branch", "+main", h.firstOnTopic)
	r.runJob(checkOut(t, h.origin, h.head), h.makeEvent("pull_request").withValue("inputs.base", "+main")).expect(t, 0, "compared with "+h.firstOnTopic[:10])
}

func (r runner) testContainer(t *testing.T) {
	h := newForkedHistory(t)
	// The fetches succeed only if the user's own configuration, which trusts the origin, still applies.
	home := &project{t: t, dir: t.TempDir()}
	userConfig := fmt.Sprintf("[safe]\ndirectory = %q\n", filepath.Join(h.origin.dir, ".git"))
	home.write(".gitconfig", userConfig)
	checkout := checkOut(t, h.origin, h.merge)
	checkout.env = append(checkout.env, "GIT_TEST_ASSUME_DIFFERENT_OWNER=1", "GIT_CONFIG_GLOBAL="+filepath.Join(home.dir, ".gitconfig"))
	pull := h.makeEvent("pull_request")
	r.runJob(checkout, pull).expect(t, 1, topicFault).expectAbsent(t, oldFault)

	parent := &project{t: t, dir: filepath.Dir(checkout.dir), env: checkout.env}
	r.runJob(parent, pull.withValue("inputs.working-directory", "a checkout/ctl")).expect(t, 1, topicFault)

	sibling := &project{t: t, dir: filepath.Join(parent.dir, "workspace"), env: checkout.env}
	sibling.write("README", "")
	r.runJob(sibling, pull.withValue("inputs.working-directory", "../a checkout")).expect(t, 2, "%0Afatal: detected dubious ownership")
	r.runJob(sibling, pull).expect(t, 2, "run actions/checkout first", "%0Afatal: not a git repository")
	if config := home.read(".gitconfig"); config != userConfig {
		t.Errorf("the user's configuration became\n%s", config)
	}
}

func (r runner) testCache(t *testing.T) {
	var workflow struct {
		On map[string]struct{ Branches []string }
	}
	if err := yaml.Unmarshal(must(os.ReadFile("../examples/workflow.yml")), &workflow); err != nil || !slices.Contains(workflow.On["push"].Branches, "main") {
		t.Errorf("the example workflow runs on %v, expected pushes to main too; error: %v", workflow.On, err)
	}
	h := newForkedHistory(t)
	push := r.runJob(checkOut(t, h.origin, h.target), makePushEvent("main", h.fork, h.target))
	pull := r.runJob(checkOut(t, h.origin, h.merge), h.makeEvent("pull_request"))
	if pull.cacheKey != push.cacheKey {
		t.Errorf("the pull request restores %q, but the push of its base saves %q", pull.cacheKey, push.cacheKey)
	}
	next := r.runJob(checkOut(t, h.origin, h.merge), makePushEvent("main", h.target, h.merge))
	if next.cacheKey == push.cacheKey || !strings.HasPrefix(push.cacheKey, next.restoreKeys[0]) {
		t.Errorf("the next push restores %q and saves %q, after %q", next.restoreKeys, next.cacheKey, push.cacheKey)
	}
}
