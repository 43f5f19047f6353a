// Package synth generates projects of any size, on a stub client, for the scaling benchmark and the
// tests of the engine's limits. Each has a reconciler that discards the error of a status write.
package synth

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Project holds the text of files, by their paths within a module.
type Project map[string]string

// Write puts the files in a folder.
func (p Project) Write(dir string) error {
	for name, text := range p {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

const api = `package api

type ObjectMeta struct {
	Name, Namespace, ResourceVersion string
	Labels                           map[string]string
}

type Widget struct {
	ObjectMeta
	Spec   struct{ Size int }
	Status struct{ Size, Step int }
}

type StatusWriter interface {
	Update(w *Widget) error
}

type Client interface {
	Get(name string, w *Widget) error
	Update(w *Widget) error
	Status() StatusWriter
}
`

// Params are the parameters of a function that can be called with Args in a reconciler's body.
const (
	Params = "(c api.Client, w *api.Widget)"
	Args   = "(c, w)"
)

// reconciler fetches w, runs the statements, and then makes the direct write.
func reconciler(name, statements string) string {
	return fmt.Sprintf(`
type %[1]s struct{ client api.Client }

func (r *%[1]s) Reconcile(name string) error {
	c, w := r.client, &api.Widget{}
	if err := c.Get(name, w); err != nil {
		return err
	}
%[2]s
	w.Status.Size = w.Spec.Size
	c.Status().Update(w) // the direct write
	return nil
}
`, name, statements)
}

// step is a function that reads an object of its own, makes a guarded write to it, and then returns the given expression.
func step(name string, i int, result string) string {
	return fmt.Sprintf(`
func %[1]s%[2]s error {
	child := &api.Widget{}
	if err := c.Get("child%[3]d", child); err != nil {
		return err
	}
	if child.Status.Step != w.Spec.Size {
		child.Status.Step = w.Spec.Size
		if err := c.Status().Update(child); err != nil {
			return err
		}
	}
	return %[4]s
}
`, name, Params, i, result)
}

func checked(call string) string {
	return "\tif err := " + call + "; err != nil {\n\t\treturn err\n\t}\n"
}

func repeat(n int, text func(i int) string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(text(i))
	}
	return b.String()
}

func project(decls string) Project {
	return Project{
		"go.mod":     "module demo\n\ngo 1.23\n",
		"api/api.go": api,
		"p/p.go":     "package p\n\nimport \"demo/api\"\n" + decls,
	}
}

// Around makes a package p of the declarations and a reconciler that runs the statements before its write.
func Around(statements, decls string) Project {
	return project(reconciler("Reconciler", statements) + decls)
}

// Packages makes n more packages, each with a reconciler that calls into another. Their imports form a tree.
func Packages(n int) Project { return packages(n, func(i int) int { return i / 4 }) }

// Imports is like Packages, but each imports the one before it, and so sees all the earlier controllers.
func Imports(n int) Project { return packages(n, func(i int) int { return i - 1 }) }

func packages(n int, imported func(i int) int) Project {
	p := Around("", step("Step", 0, "nil"))
	for i := range n {
		name, before := fmt.Sprint("p", i), "p"
		if i > 0 {
			before = fmt.Sprint("p", imported(i))
		}
		p[name+"/p.go"] = fmt.Sprintf("package %s\n\nimport (\n\t\"demo/api\"\n\t\"demo/%s\"\n)\n", name, before) +
			reconciler("Reconciler", checked(before+".Step"+Args)) + step("Step", i, "nil")
	}
	return p
}

// Reconcilers makes one package with n reconcilers, each with a function of its own that writes.
func Reconcilers(n int) Project {
	return project(repeat(n, func(i int) string {
		name := fmt.Sprint("step", i)
		return reconciler(fmt.Sprint("Reconciler", i), checked(name+Args)) + step(name, i, "nil")
	}))
}

// Functions makes a reconciler that calls n functions in turn, each of which writes.
func Functions(n int) Project {
	return Around(
		repeat(n, func(i int) string { return checked(fmt.Sprint("step", i, Args)) }),
		repeat(n, func(i int) string { return step(fmt.Sprint("step", i), i, "nil") }))
}

// Depth makes a chain of n calls, with a write at each level.
func Depth(n int) Project {
	return Around(checked("step0"+Args), repeat(n, func(i int) string {
		return step(fmt.Sprint("step", i), i, fmt.Sprint("step", i+1, Args))
	})+step(fmt.Sprint("step", n), n, "nil"))
}

// Layers makes n functions that each call the next twice, and a last one that writes.
func Layers(n int) Project {
	return Around(checked("layer0"+Args), repeat(n, func(i int) string {
		next := fmt.Sprint("layer", i+1, Args)
		return fmt.Sprintf("\nfunc layer%d%s error {\n%s\treturn %s\n}\n", i, Params, checked(next), next)
	})+step(fmt.Sprint("layer", n), n, "nil"))
}

// Branches makes a reconciler with n ifs in a row, of four lines each, that change the object.
func Branches(n int) Project {
	return Around("\tsum := 0\n"+repeat(n, func(i int) string {
		return fmt.Sprintf("\tif w.Spec.Size > %[1]d {\n\t\tsum += w.Status.Step\n\t\tw.Status.Step = %[1]d\n\t}\n", i)
	})+"\tw.Status.Step = sum", "")
}

// Writes makes a reconciler with n ifs in a row that each write the same object.
func Writes(n int) Project {
	return Around(repeat(n, func(i int) string {
		return fmt.Sprintf("\tif w.Status.Step != %[1]d {\n\t\tw.Status.Step = %[1]d\n%[2]s\t}\n", i, checked("c.Status().Update(w)"))
	}), "")
}

// Helpers makes a reconciler that calls n helpers, each of which copies one object, sets two fields of its status,
// compares the two and patches it. Stand-ins for controller-runtime's client and a deep copy come with it.
func Helpers(n int) Project {
	p := project("import (\n\t\"reflect\"\n\n\t\"sigs.k8s.io/controller-runtime/pkg/client\"\n)\n" +
		reconciler("Reconciler", repeat(n, func(i int) string { return checked(fmt.Sprintf("helper%d(r.patcher(), w)", i)) })) +
		"\nfunc (r *Reconciler) patcher() client.Client { return r.client.(any).(client.Client) }\n" +
		repeat(n, func(i int) string {
			return fmt.Sprintf(`
func helper%[1]d(c client.Client, w *api.Widget) error {
	before := w.DeepCopy()
	w.Status.Size = w.Spec.Size + %[1]d
	w.Status.Step = %[1]d
	if reflect.DeepEqual(before.Status, w.Status) {
		return nil
	}
	return c.Status().Patch(w, client.MergeFrom(before))
}
`, i)
		}))
	p["api/copy.go"] = "package api\n\nfunc (w *Widget) DeepCopy() *Widget { c := *w; return &c }\n"
	p["go.mod"] += "\nrequire sigs.k8s.io/controller-runtime v0.0.0\n\nreplace sigs.k8s.io/controller-runtime => ./runtime\n"
	p["runtime/go.mod"] = "module sigs.k8s.io/controller-runtime\n\ngo 1.23\n"
	p["runtime/pkg/client/client.go"] = runtimeClient
	return p
}

const runtimeClient = `package client

type Object interface{}

type Patch interface{ Type() string }

type StatusWriter interface {
	Patch(obj Object, patch Patch) error
}

type Client interface{ Status() StatusWriter }

func MergeFrom(obj Object) Patch { return nil }
`
