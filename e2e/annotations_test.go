//go:build e2e

package e2e

import (
	"regexp"
	"strings"
	"testing"
)

// commitBothBranches commits the project, then one change on "topic" and one on "main", and opens the pull request.
func commitBothBranches(origin *project, changeTopic, changeTarget func()) pullRequest {
	origin.commit()
	origin.do("git", "checkout", "-b", "topic")
	changeTopic()
	origin.commit()
	origin.do("git", "checkout", "main")
	changeTarget()
	origin.commit()
	return openPullRequest(origin)
}

func (r runner) testAnnotatedLines(t *testing.T) {
	const (
		padding = "// 1\n// 2\n// 3\n// 4\n// 5\n// 6\n"
		checked = "func save(c store.Client, w *store.Widget) error {\n\tw.Spec = \"saved\"\n\treturn c.Update(w)\n}\n"
		added   = "\nfunc added(c store.Client, w *store.Widget) {\n\tstore.Save(c, w)\n}\n" // the fault is on line 17
		other   = "func other(c store.Client, w *store.Widget) {\n\tstore.Save(c, w)\n}\n\n"
	)
	for _, c := range []struct {
		name         string
		changeTarget func(origin *project)
	}{
		{"an unchanged file", func(origin *project) { origin.write("README", "") }},
		{"added lines", func(origin *project) { origin.replace("// 1\n", padding+"// 1\n") }},
		{"removed lines", func(origin *project) { origin.replace("// 2\n// 3\n", "") }},
		{"an equal statement", func(origin *project) { origin.replace("// 1\n", other+"// 1\n") }},
		{"a renamed file", func(origin *project) {
			origin.replace("// 1\n", "// 0\n// 1\n")
			origin.do("git", "mv", "ctl/save.go", "ctl/renamed.go")
		}},
		{"a related position", func(origin *project) { origin.replace("package store\n", padding+"package store\n") }},
	} {
		t.Run(c.name, func(t *testing.T) {
			origin := stubs(t)
			origin.write("ctl/save.go", ctlHeader+padding+checked)
			p := commitBothBranches(origin, func() {
				origin.write("ctl/save.go", ctlHeader+padding+checked+added)
			}, func() {
				c.changeTarget(origin)
			})
			onMerge := r.runJob(checkOut(t, origin, p.merge), p.makeEvent("pull_request")).expect(t, 1, "::error file=ctl/save.go,line=17,col=2,")
			onHead := r.runJob(checkOut(t, origin, p.head), p.makeEvent("pull_request"))
			_, mergeTable, _ := strings.Cut(onMerge.summary, "<table>")
			_, headTable, _ := strings.Cut(onHead.summary, "<table>")
			if mergeTable != headTable || !strings.Contains(mergeTable, "<code>ctl/save.go:17:2</code>") || !strings.Contains(mergeTable, "store/store.go:16:") {
				t.Errorf("the summary for the merge is\n%s\nand that for the head is\n%s", mergeTable, headTable)
			}
		})
	}

	t.Run("a fault that only the merge has", func(t *testing.T) {
		origin := stubs(t)
		origin.write("ctl/hook.go", ctlHeader+"func hook(c store.Client, w *store.Widget) error {\n\treturn nil\n}\n")
		p := commitBothBranches(origin, func() {
			origin.replace("\treturn nil\n", "\treturn c.Update(w)\n")
		}, func() {
			origin.replace("func hook(", "func call(c store.Client, w *store.Widget) {\n\thook(c, w)\n}\n\n// hook is called by call.\nfunc hook(")
		})
		r.runJob(checkOut(t, origin, p.merge), p.makeEvent("pull_request")).
			expect(t, 1, "::error file=ctl/hook.go,line=6,", "ctl/hook.go:6:2: the fault is here [only in the merge]")
	})
}

// setupGoMatcher matches the log lines that actions/setup-go turns into annotations.
var setupGoMatcher = regexp.MustCompile(`\.go:(\d+:\d+:)? `)

// The target starts to call a function that the pull request removes, on a line that only the merge has.
func (r runner) testCompileError(t *testing.T) {
	origin := stubs(t)
	origin.write("ctl/removed.go", "package ctl\n\nconst removed = 1\n")
	p := commitBothBranches(origin, func() {
		origin.do("git", "rm", "ctl/removed.go")
		origin.write("ctl/own.go", "package ctl\n\nvar _ = misspelt\n")
	}, func() {
		origin.replace("func Sync(", "var _ = removed\n\nfunc Sync(")
	})
	workspace := checkOut(t, origin, p.merge)
	result := r.runJob(workspace, p.makeEvent("pull_request")).expect(t, 2,
		"::error file=ctl/own.go,line=3,col=9,title=conflictlint::undefined: misspelt",
		"::error title=conflictlint::ctl/ctl.go:8:9 [only in the merge]: undefined: removed",
		"conflictlint: ctl/own.go:3:9 - undefined: misspelt")
	for line := range strings.Lines(result.log) {
		if !strings.HasPrefix(line, "::") && setupGoMatcher.MatchString(line) {
			t.Errorf("actions/setup-go would annotate %q", line)
		}
	}
	if _, stderr, _ := workspace.run(bin("conflictlint")); !strings.Contains(stderr, "ctl/own.go:3:9: undefined") {
		t.Errorf("the text format lost the compiler's syntax:\n%s", stderr)
	}
}
