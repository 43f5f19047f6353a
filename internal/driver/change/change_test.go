package change_test

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver/change"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// A call that is followed by "// fault" or "// note" has a finding. A check and a kind may come after that.
var marked = regexp.MustCompile(`(\w+)\(.*// (fault|note) ?(\w+/[\w-]+)? ?(\S*)`)

// state reads an archive, whose first file is a/a.go unless it names another.
func state(archive string) (files map[string][]byte, findings []report.Item) {
	if !strings.HasPrefix(archive, "-- ") {
		archive = "-- a/a.go --\n" + archive
	}
	files = map[string][]byte{}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		name, text := "/nowhere/"+file.Name, "package p; "+string(file.Data)
		files[name] = []byte(text)
		for i, line := range strings.Split(text, "\n") {
			if m := marked.FindStringSubmatch(line); m != nil {
				pos := source.Pos{File: name, Line: int32(i + 1), Col: 1}
				findings = append(findings, report.Item{
					Check: cmp.Or(m[3], check.Policy), Pos: pos, Fails: m[2] == "fault",
					Key: baseline.Key{Subject: m[1]}, Cause: report.Cause{Line: pos, Kind: cmp.Or(m[4], "v1.Pod")},
				})
			}
		}
	}
	return files, findings
}

func place(pos source.Pos) string {
	return fmt.Sprintf("%s:%d", strings.TrimPrefix(pos.File, "/nowhere/"), pos.Line)
}

const (
	resize = `func (r *R) resize(pod *Pod) error {
	pod.Spec.Size = r.wanted(pod.Name)
	r.log.Info("resizing")
	r.Update(ctx, pod) // fault
	return nil
}
`
	label = `func label(c Client, names []string) {
	for _, name := range names {
		other := lookUp(name)
		other.Labels["seen"] = "true"
		c.Update(ctx, other) // fault
	}
}
`
	update   = "\tr.Update(ctx, pod) // fault\n"
	otherOne = "\tif spare := r.spare(); spare != nil {\n\t\tr.Update(ctx, spare) // fault\n\t}\n"
	helper   = "func (r *R) save(p *Pod) {\n\tr.Update(ctx, p) // fault\n}\n"
	caller   = "func f() {\n\tsave(pod) // fault\n}\nfunc save(p *Pod) error { return c.Status().Patch(ctx, p, base) }\n"
	website  = "type Website struct{}\nfunc f() {\n\tc.Update(w) // fault v1.Website\n}\n"
)

func edit(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func TestClassify(t *testing.T) {
	mended := edit(resize, " // fault", "")
	for name, c := range map[string]struct{ before, after, want string }{
		"moved lines":           {resize, "\n\n" + resize, ""},
		"new names":             {resize, edit(resize, "R)", "Pods)", "resize(", "scale(", "pod", "p"), ""},
		"a moved package":       {resize + label, "-- b/c.go --\n" + label + resize, ""},
		"equal functions":       {resize + edit(resize, "resize(", "grow("), "-- b/b.go --\n" + edit(resize, "resize(", "up(") + edit(resize, "resize(", "down("), ""},
		"a renamed callee":      {caller, edit(caller, "save", "store"), ""},
		"a renamed, moved kind": {website, edit(website, "Website", "Site", "v1", "v2"), ""},
		"an extracted function": {resize, edit(resize, update, "\tr.save(pod)\n") + helper, ""},
		"an inlined function":   {edit(resize, update, "\tr.save(pod)\n") + helper, resize, ""},
		"a wrapper in its name": {resize, "func (r *R) resize(p *Pod) error { return r.scale(p) }\n" + edit(resize, "resize(", "scale("), ""},
		"a half-mended fault":   {edit(resize, "fault", "fault uncheckederr/swallowed"), resize, ""},
		"a fault made a note":   {resize, edit(resize, "fault", "note"), ""},

		"a note made a fault":    {edit(resize, "fault", "note"), resize, "a/a.go:4"},
		"a graver fault":         {resize, edit(resize, "fault", "fault uncheckederr/swallowed"), "a/a.go:4"},
		"a copy of the function": {resize, edit(resize, "resize(", "scale(") + resize, "a/a.go:4"},
		"a copy of the package":  {resize, resize + "-- 0/a.go --\n" + resize, "0/a.go:4"},
		"one more before it":     {resize, edit(resize, "error {\n", "error {\n"+otherOne), "a/a.go:3"},
		"one more after it":      {resize, edit(resize, update, update+otherOne), "a/a.go:6"},
		"one mended, one added":  {resize, edit(mended, "error {\n", "error {\n"+otherOne), "a/a.go:3"},
		"mended, with a copy":    {resize, mended + edit(resize, "resize(", "scale("), "a/a.go:10"},
		"another function":       {resize, label, "a/a.go:5"},
		"another kind":           {resize, edit(resize, "fault", "fault v1.Secret"), "a/a.go:4"},
		"another callee":         {caller, edit(caller, "save", "drop", "c.Status().Patch(ctx, p, base)", "queue.Forget(keyOf(p.Name))"), "a/a.go:2"},
	} {
		before, old := state(c.before)
		after, now := state(c.after)
		var got []string
		for i, verdict := range change.New("/nowhere", before, after).Classify(old, now) {
			if verdict.IsNew {
				got = append(got, place(now[i].Pos))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: new are %q, want %q", name, got, c.want)
		}
	}
}

func TestBlame(t *testing.T) {
	const guard = "\tif r.isDone(pod) {\n\t\treturn nil\n\t}\n"
	guarded := edit(resize, "error {\n", "error {\n"+guard)
	isDone := "-- a/b.go --\nfunc other() {}\nfunc (r *R) isDone(p *Pod) bool {\n\treturn p.Ready\n}\n"
	for name, c := range map[string]struct{ before, after, want string }{
		"the line itself":          {edit(resize, update, ""), edit(resize, "resizing", "growing"), "a/a.go:4"},
		"a guard that is deleted":  {guarded, resize, "a/a.go:2"},
		"likewise in a moved file": {guarded, "-- b/b.go --\n\n" + edit(resize, "\n", "\r\n"), "b/b.go:3"},
		"a guard that is broken":   {guarded + isDone, guarded + edit(isDone, "p.Ready", "false", "{}", "{ x() }"), "a/b.go:3"},
		"nothing to do with it":    {resize + isDone, resize + edit(isDone, "p.Ready", "false"), ":0"},
	} {
		before, _ := state(c.before)
		after, now := state(c.after)
		if got := place(change.New("/nowhere", before, after).Blame(now[0])); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// Two callers that read alike must each be matched with the one that has its kind, whatever their order.
func TestClassifyRenamedCallers(t *testing.T) {
	withCallers := func(firstName, firstKind, secondName, secondKind string) (map[string][]byte, []report.Item) {
		files, findings := state(fmt.Sprintf("func %s() { r.save(load()) }\nfunc %s() { r.save(load()) }\n", firstName, secondName) + helper)
		for i, kind := range []string{firstKind, secondKind} {
			call := model.Call{Pos: source.Pos{File: findings[0].Pos.File, Line: int32(i + 1), Col: 1}}
			findings[0].Routes = append(findings[0].Routes, report.Route{Check: check.Policy, Kind: kind, Calls: []model.Call{call, {Pos: findings[0].Pos}}})
		}
		return files, findings
	}
	for secondKind, expectedRouteCount := range map[string]int{"v1.Pod": 0, "v1.Node": 1} {
		before, old := withCallers("a", "v1.Pod", "b", "v1.Secret")
		after, now := withCallers("c", "v1.Secret", "d", secondKind)
		if routes := change.New("/nowhere", before, after).Classify(old, now)[0].NewRoutes; len(routes) != expectedRouteCount {
			t.Errorf("with %s: the new routes are %v, expected %d", secondKind, routes, expectedRouteCount)
		}
	}
}
