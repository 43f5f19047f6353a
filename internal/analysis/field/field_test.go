package field

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

func TestRelations(t *testing.T) {
	for _, c := range []struct {
		p, q                         Path
		under, overlaps, has, endsIn bool
	}{
		{Status, Status, true, true, true, true},
		{".Status.Phase", Status, true, true, true, false},
		{Status, ".Status.Phase", false, true, false, false},
		{".StatusCode", Status, false, false, false, false},
		{".PodStatus", Status, false, false, false, false},
		{".StatusCode.Status", Status, false, false, true, true},
		{".Items.[].Status.Phase", Status, false, false, true, false},
		{Spec, Status, false, false, false, false},
		{Labels, Whole, true, true, true, true},
	} {
		got := [...]bool{c.p.Under(c.q), c.p.Overlaps(c.q), c.p.Has(c.q), c.p.EndsIn(c.q)}
		if want := [...]bool{c.under, c.overlaps, c.has, c.endsIn}; got != want {
			t.Errorf("%q under, overlaps, has and ends in %q: got %v, want %v", string(c.p), string(c.q), got, want)
		}
	}
}

func TestParts(t *testing.T) {
	const p Path = ".Spec.Ports.*.[].Name"
	before, after, _ := Path(".PortsSeen.Ports.[]").Cut(".Ports")
	for name, c := range map[string][2]Path{
		"after":            {p.After(Spec), ".Ports.*.[].Name"},
		"after a fragment": {p.After(".Spe"), p},
		"before":           {p.Before(".Name"), ".Spec.Ports.*.[]"},
		"before another":   {p.Before(Elem), p},
		"parent":           {Labels.Parent(), Meta},
		"parent of whole":  {Whole.Parent(), Whole},
		"last":             {p.Last(), ".Name"},
		"last of whole":    {Whole.Last(), Whole},
		"plain":            {p.Plain(), ".Spec.Ports.[].Name"},
		"in memory":        {p.Plain().InMemory(), p},
		"cut, before":      {before, ".PortsSeen"},
		"cut, after":       {after, Elem},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %q, want %q", name, string(c[0]), string(c[1]))
		}
	}
}

const widget = `package p
type ObjectMeta struct { Labels map[string]string "json:\"labels\"" }
type Common struct { Phase string "json:\"phase,omitempty\"" }
type Port struct { Name string "json:\"name\""; Untagged int }
type Widget struct {
	ObjectMeta "json:\"metadata\""
	Spec *struct { Ports []*Port "json:\"ports\"" } "json:\"spec\""
	Status struct { Common "json:\",inline\"" } "json:\"status\""
}`

func TestSpelling(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", widget, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for p, want := range map[Path]string{
		Whole:                         "the object, ",
		Labels + Star + Elem:          "Labels, metadata.labels[]",
		".Spec.*.Ports.*.[].*.Name":   "Spec.Ports[].Name, spec.ports[].name",
		".Spec.Ports.[].Untagged":     "Spec.Ports[].Untagged, spec.ports[].Untagged",
		".Status.Common.Phase":        "Status.Common.Phase, status.phase",
		".Status.Absent.Further.Time": "Status.Absent.Further, status.Absent.Further.Time",
	} {
		if got := fmt.Sprint(p, ", ", p.JSON(pkg.Scope().Lookup("Widget").Type())); got != want {
			t.Errorf("%q: got %q, want %q", string(p), got, want)
		}
	}
	if got := Path(".Spec.Size").JSON(nil); got != "Spec.Size" {
		t.Errorf("with no type: got %q", got)
	}
}
