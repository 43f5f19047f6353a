//go:build e2e

package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// SyncStatus stamps each change with the time, which does no harm behind its guard.
const (
	guard = "\tif before.Status == after.Status {\n\t\treturn nil\n\t}\n"
	stamp = "\tafter.Status.Changed = time.Now().Format(time.RFC3339Nano)\n"
)

var failingAnnotation = regexp.MustCompile(`(?m)^::(?:error|warning) file=([^,]+),.*?title=([a-z]+)/`)

// TestHistory replays commits on the example, whose own faults stay throughout. Only the two faulty commits may fail,
// each with annotations in a file that it has changed.
func TestHistory(t *testing.T) {
	p := example(t)
	p.env = append(p.env, "GITHUB_STEP_SUMMARY=")
	p.replace("\tPublished ", "\tChanged string `json:\"changed,omitempty\"`\n\tPublished ")
	p.replace(guard, guard+stamp)
	p.replace("\t\"fmt\"\n", "\t\"fmt\"\n\t\"time\"\n")
	p.commit()

	const create = "\treturn r.Create(ctx, page)\n"
	const careless = "\tr.Create(ctx, page)\n\treturn nil\n"
	for _, step := range []struct {
		name   string
		change func()
		want   []string // the file and the analyzer of the annotations
	}{
		{"a rename", func() {
			p.replace("WebsiteReconciler", "PageReconciler")
			p.replace("publish(", "storePage(")
			p.replace("SyncStatus", "Save")
			p.do("git", "mv", "internal/controller/website.go", "internal/controller/page.go")
		}, nil},
		{"a moved package", func() {
			p.do("git", "mv", "internal/controller", "controllers")
			p.replace(`"example.com/website/internal/controller"`, `controller "example.com/website/controllers"`)
			p.replace("package controller", "package controllers")
		}, nil},
		{"a new fault", func() { p.replace(create, careless) }, []string{"controllers/page.go uncheckederr"}},
		{"a guard removed in a helper", func() { p.replace(guard, "") }, []string{"internal/status/status.go statuswrite"}},
		{"a fix", func() {
			p.replace(careless, create)
			p.replace(stamp, guard+stamp)
		}, nil},
	} {
		step.change()
		p.commit()
		stdout, stderr, code := p.run(bin("conflictlint"), "-new-from-rev=HEAD~1", "-format=github")
		var got []string
		for _, m := range failingAnnotation.FindAllStringSubmatch(stdout, -1) {
			got = append(got, m[1]+" "+m[2])
		}
		isQuiet := stdout == "" || step.want != nil
		if !slices.Equal(slices.Compact(got), step.want) || code != len(step.want) || !isQuiet || strings.Contains(stderr, "left out 0") {
			t.Errorf("%s: exit %d with %q, want %q\n%s%s", step.name, code, got, step.want, stdout, stderr)
		}
	}
	if p.conflictlint() == nil {
		t.Error("the example has no failing fault left for the gate to leave out")
	}
}

const rival = `package controller

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "example.com/website/api/v1"
)

type Withdrawer struct{ client.Client }

func (r *Withdrawer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	site := &v1.Website{}
	if err := r.Get(ctx, req.NamespacedName, site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	site.Status = v1.WebsiteStatus{Published: false}
	return ctrl.Result{}, r.Status().Update(ctx, site)
}

func (r *Withdrawer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Website{}).Complete(r)
}
`

func TestNewRival(t *testing.T) {
	p := example(t)
	p.env = append(p.env, "GITHUB_STEP_SUMMARY=")
	p.commit()
	p.write("internal/controller/withdraw.go", rival)
	stdout, stderr, code := p.run(bin("conflictlint"), "-new-from-rev=HEAD", "-format=github")
	got := failingAnnotation.FindAllStringSubmatch(stdout, -1)
	hasFight := slices.ContainsFunc(got, func(m []string) bool { return m[2] == "writefight" })
	blamesOldFile := slices.ContainsFunc(got, func(m []string) bool { return m[1] != "internal/controller/withdraw.go" })
	if code != 1 || !hasFight || blamesOldFile {
		t.Errorf("exit %d, want a fight, with all annotations in the new file:\n%s%s", code, stdout, stderr)
	}
}

// A group of competing writers is one finding, so a third writer adds no finding to a run without a base.
func TestThirdCompetingWriter(t *testing.T) {
	p := example(t)
	p.env = append(p.env, "GITHUB_STEP_SUMMARY=")
	p.write("internal/controller/withdraw.go", rival)
	p.commit()
	runGate := func() (stdout, stderr string, code int) {
		return p.run(bin("conflictlint"), "-new-from-rev=HEAD", "-format=github", "-enable=writefight")
	}

	p.replace("Withdrawer", "Unpublisher")
	if stdout, stderr, code := runGate(); code != 0 || stdout != "" || !strings.Contains(stderr, "left out 1 old finding") {
		t.Errorf("after a rename: exit %d, expected 0 and one old finding:\n%s%s", code, stdout, stderr)
	}

	p.commit()
	p.write("internal/controller/zone.go", strings.ReplaceAll(rival, "Withdrawer", "ZoneReconciler"))
	if stdout, stderr, code := runGate(); code != 1 || !strings.Contains(stdout, "file=internal/controller/zone.go,") {
		t.Errorf("with a third writer: exit %d, expected 1 and an annotation in zone.go:\n%s%s", code, stdout, stderr)
	}
}
