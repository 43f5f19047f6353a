package main

import (
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/output"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

func TestWho(t *testing.T) {
	drivertest.Enter(t, project)
	conflictlint(t, "who", "widgets").want(exitClean, "via Reconciler.Reconcile (ctl/ctl.go:15) > Publish (status/status.go:7) > Save (store/store.go:17)")
	conflictlint(t, "who", "-field=status", "Widget/a", "./...").want(exitClean, "(possible: unknown name)\n    sets status (status/status.go:6)")
	conflictlint(t, "who", "widget", "-field=spec").want(exitClean, "No code in sight is known to write spec of widget.")
	conflictlint(t, "who", "widgets", "-format=json").want(exitClean, `"possible": false`)
	conflictlint(t, "who").want(exitTrouble, "", "who needs a resource")
	conflictlint(t, "who", "./...").want(exitTrouble, "", "is not RESOURCE")
	conflictlint(t, "who", "widgest").want(exitTrouble, "", `the nearest is "widgets"`)
	conflictlint(t, "who", "widgets", "./absent").want(exitTrouble, "", "directory not found")
}

// repository is a module whose controller builds one named Widget from scratch. It has a Go type of its own for that.
const repository = `
-- NAME/go.mod --
module x.org/NAME

go 1.22
-- NAME/api/api.go --
// +groupName=x.org
package api

type ObjectMeta struct{ Namespace, Name, ResourceVersion string }

type Widget struct {
	ObjectMeta
	Spec, Status string
}

type Client interface {
	Get(name string) (*Widget, error)
	Update(*Widget) error
	UpdateStatus(*Widget) error
}
-- NAME/NAME.go --
package NAME

import "x.org/NAME/api"

type Reconciler struct{ c api.Client }

func (r *Reconciler) Reconcile(name string) error {
	return r.c.Update(&api.Widget{ObjectMeta: api.ObjectMeta{Namespace: "shop", Name: "shared"}, Spec: "NAME"})
}
`

func TestFightOfTwoRepositories(t *testing.T) {
	const fights, maps = "-enable=writefight", "-maps=../theirs.json"
	dir := drivertest.Enter(t, strings.ReplaceAll(repository, "NAME", "ours")+strings.ReplaceAll(repository, "NAME", "theirs"))
	for _, name := range []string{"theirs", "ours"} {
		t.Chdir(dir + "/" + name)
		drivertest.Write(t, "../"+name+".json", conflictlint(t, "map", "-format=json").stdout)
	}
	conflictlint(t, fights).want(exitClean, "")
	conflictlint(t, fights, "-maps=../ours.json").want(exitClean, "")
	conflictlint(t, fights, maps).want(exitFindings, "\n\tx.org/theirs/theirs.go:8:9: theirs.Reconciler writes it here", "1 writefight/shared-object")
	for format := range output.Formats {
		conflictlint(t, fights, maps, "-format", format).want(exitFindings, "theirs.Reconciler and ours.Reconciler both write")
	}
	conflictlint(t, "why", "ours.go:8", maps).want(exitClean, "writefight/shared-object: warning")
	conflictlint(t, "map", maps).want(exitClean, "[shared object]")
	conflictlint(t, "who", "widgets.x.org/shared", maps).want(exitClean, "x.org/theirs/theirs.go:8:9: update")
	conflictlint(t, "-maps=absent.json").want(exitTrouble, "", "absent.json")

	// The cache knows which maps a result rests on.
	drivertest.Write(t, "../theirs.json", strings.ReplaceAll(drivertest.Read(t, "../theirs.json"), "shared", "other"))
	conflictlint(t, fights, maps).want(exitClean, "")

	t.Chdir(dir)
	conflictlint(t, "map", "-maps=ours.json,theirs.json").want(exitClean, "x.org/ours/ours.go:8:9")
}

// TestNameThroughManyReplies has so many ways from the read to the last write that following each would never end.
func TestNameThroughManyReplies(t *testing.T) {
	drivertest.Enter(t, `-- go.mod --
module demo
-- p.go --
package p

type ObjectMeta struct{ Name, ResourceVersion string }

type Widget struct {
	ObjectMeta
	Spec, Status string
}

type Client interface {
	Get(name string) (*Widget, error)
	Update(*Widget) (*Widget, error)
	UpdateStatus(*Widget) (*Widget, error)
}

func Sync(c Client, wanted func() bool) {
	w, _ := c.Get("fixed")
`+strings.Repeat("if wanted() { w, _ = c.Update(w) }\n", 40)+"}")
	conflictlint(t, "who", "widgets/fixed").want(exitClean, "p.go:57:22: update, unguarded, named fixed")
}
