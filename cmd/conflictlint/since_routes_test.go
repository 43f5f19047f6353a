package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

const routesModule = `-- go.mod --
module demo

go 1.27
-- store/store.go --
package store

type ObjectMeta struct{ Name, ResourceVersion string }

func (m *ObjectMeta) GetName() string { return m.Name }

type Object interface{ GetName() string }

type Widget struct{ ObjectMeta }

type Gadget struct{ ObjectMeta }

type Client interface {
	Get(name string) (*Widget, error)
	Update(Object) error
}
`

// formatHelper returns a file of the package pkg with a function Save, which discards the error of an Update.
func formatHelper(pkg string) string {
	return fmt.Sprintf("-- %s/save.go --\npackage %[1]s\n\nimport \"demo/store\"\n\nfunc Save(c store.Client, o store.Object) {\n\tc.Update(o)\n}\n", pkg)
}

// formatReconciler returns the file ctl/name.go with a reconciler whose body starts on line 15.
func formatReconciler(name, body string) string {
	helperImport := ""
	if strings.Contains(body, "util.") {
		helperImport = `"demo/util"`
	}
	return fmt.Sprintf(`-- ctl/%s.go --
package ctl

import (
	"demo/store"
	%s
)

type %s struct{ c store.Client }

func (r *%[3]s) Reconcile(name string) error {
	w, err := r.c.Get(name)
	if err != nil {
		return err
	}
	%s
	return nil
}
`, strings.ToLower(name), helperImport, name, body)
}

func TestNewRouteToOldDefect(t *testing.T) {
	const (
		saveWidget = "Save(r.c, w)"
		saveGadget = "Save(r.c, &store.Gadget{})"
		saveNone   = "_ = w"
		extracted  = "-- ctl/step.go --\npackage ctl\n\nimport \"demo/store\"\n\nfunc Step(c store.Client, w *store.Widget) { Save(c, w) }\n"
		command    = "-- ctl/run.go --\npackage ctl\n\nimport \"demo/store\"\n\nfunc Run(c store.Client) {\n\tSave(c, &store.Widget{})\n}\n"
	)
	var (
		local, imported = formatHelper("ctl"), formatHelper("util")
		first, second   = formatReconciler("First", saveWidget), formatReconciler("Second", saveWidget)
		firstImporting  = formatReconciler("First", "util."+saveWidget)
		secondImporting = formatReconciler("Second", "util."+saveWidget)
	)
	for name, c := range map[string]struct{ before, after, expectedAnnotation string }{
		"new reconciler":                         {local + first, local + first + second, "ctl/second.go,line=15"},
		"new reconciler that sorts first":        {local + second, local + first + second, "ctl/first.go,line=15"},
		"new reconciler, other package":          {imported + firstImporting, imported + firstImporting + secondImporting, "ctl/second.go,line=15"},
		"first caller":                           {local, local + first, "ctl/first.go,line=15"},
		"first caller, other package":            {imported, imported + firstImporting, "ctl/first.go,line=15"},
		"new call in an old reconciler":          {local + first + formatReconciler("Second", saveNone), local + first + second, "ctl/second.go,line=15"},
		"new entry point that is no reconciler":  {local + first, local + first + command, "ctl/run.go,line=6"},
		"new kind":                               {local + first, local + formatReconciler("First", saveWidget+"\n"+saveGadget), "ctl/first.go,line=16"},
		"new kind, other package":                {imported + firstImporting, imported + formatReconciler("First", "util."+saveWidget+"\nutil."+saveGadget), "ctl/first.go,line=16"},
		"new reconciler beside a renamed one":    {local + first, local + second + formatReconciler("Third", saveWidget), "ctl/third.go"},
		"new reconciler that avoids the helper":  {local + first, local + first + formatReconciler("Second", saveNone), ""},
		"renamed reconciler":                     {local + first + second, local + first + formatReconciler("Third", saveWidget), ""},
		"renamed reconciler, other package":      {imported + firstImporting, imported + secondImporting, ""},
		"removed reconciler":                     {local + first + second, local + second, ""},
		"removed last caller":                    {local + first, local, ""},
		"helper moved to another package":        {local + first + second, imported + firstImporting + secondImporting, ""},
		"helper moved from another package":      {imported + firstImporting + secondImporting, local + first + second, ""},
		"extracted function":                     {local + first, local + extracted + formatReconciler("First", "Step(r.c, w)"), ""},
		"copies merged into one helper":          {formatReconciler("First", "r.c.Update(w)") + formatReconciler("Second", "r.c.Update(w)"), local + first + second, ""},
		"statement extracted to another package": {formatReconciler("First", "r.c.Update(w)"), imported + firstImporting, ""},
		"new test":                               {local + first, local + first + strings.Replace(command, "run.go", "run_test.go", 1), ""},
	} {
		t.Run(name, func(t *testing.T) {
			enterRepository(t, routesModule+c.before)
			drivertest.Must(t, os.RemoveAll("ctl"))
			drivertest.Must(t, os.RemoveAll("util"))
			for _, file := range txtar.Parse([]byte(c.after)).Files {
				drivertest.Write(t, file.Name, string(file.Data))
			}
			for _, enabled := range []string{"-enable=uncheckederr/discarded", "-enable=rawupdate/plain"} {
				r := conflictlint(t, enabled, sinceHead, "-format=github")
				if c.expectedAnnotation == "" {
					r.want(exitClean, "", "left out 1 old finding")
				} else {
					r.want(exitFindings, " file="+c.expectedAnnotation+",", "1 finding,")
				}
			}
		})
	}
}

func TestNewRouteIsNamedAndKeepsItsLevel(t *testing.T) {
	enterRepository(t, routesModule+formatHelper("ctl")+formatReconciler("First", "Save(r.c, w)"))
	conflictlint(t, only, "-write-baseline=accepted").want(exitClean, "")
	drivertest.Edit(t, "ctl/first.go", "Save(r.c, w)", "Save(r.c, w)\n\tSave(r.c, &store.Gadget{})")

	conflictlint(t, only, sinceHead).want(exitFindings, "ctl/first.go:16:2: First.Reconcile newly reaches this fault with Gadget")
	conflictlint(t, only, sinceHead, "-baseline=accepted").want(exitClean, "", "1 in the baseline")
	drivertest.Write(t, "notes.yaml", "checks:\n  uncheckederr/discarded: note\n")
	conflictlint(t, only, sinceHead, "-config=notes.yaml").want(exitClean, "ctl/save.go:6:2: note: ")
}

func TestNewRouteToOldGap(t *testing.T) {
	const caller = "package gap\n\ntype Outer struct{ Reconciler }\n\nfunc (o *Outer) Reconcile(name string) error { return o.sync(name) }\n"
	enterGap(t)
	drivertest.Edit(t, "gap/gap.go", "Reconcile(name string) error {", "Reconcile(name string) error { return r.sync(name) }\n\nfunc (r *Reconciler) sync(name string) error {")
	drivertest.Commit(t)
	drivertest.Write(t, "gap/outer.go", strings.Replace(caller, "o.sync(name)", "nil", 1))
	conflictlint(t, unretried, sinceHead, "-strict", "./gap").want(exitClean, "")
	drivertest.Write(t, "gap/outer.go", caller)
	conflictlint(t, unretried, sinceHead, "-strict", "./gap").want(exitTrouble, "", "strict: it is not known whether")
}
