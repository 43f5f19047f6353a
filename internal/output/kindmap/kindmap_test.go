package kindmap

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

const widget = "x.org/api/v1.Widget"

func at(line int32) source.Pos { return source.Pos{File: "/src/ctl/c.go", Line: line, Col: 1} }

func operator() []inventory.Writer {
	update := inventory.Write{Verb: "update", Guard: inventory.Unguarded}
	return []inventory.Writer{
		controller(&model.Controller{Name: "ctl.Size", Pos: at(20)},
			inventory.Write{Kind: widget, Pos: at(22), Verb: "patch", Endpoint: catalog.Status, Guard: inventory.Guarded},
			inventory.Write{Kind: widget, Pos: at(21), Verb: "patch", Endpoint: catalog.Status, Guard: inventory.Guarded},
			inventory.Write{Kind: "x.org/api/v2.Widget", Pos: at(23), Verb: "create"},
			placed(update, 24)),
		controller(&model.Controller{Name: "ctl.Main", Pos: at(10), Watches: []model.Watch{{Kind: widget, Pos: at(11)}}},
			inventory.Write{Kind: widget, Pos: at(12), Verb: "update", Endpoint: catalog.Status, Guard: inventory.Unguarded, Wakes: true},
			placed(update, 13)),
	}
}

func controller(c *model.Controller, writes ...inventory.Write) inventory.Writer {
	return inventory.Writer{Controller: c, Role: inventory.Controller, Sends: writes}
}

func placed(w inventory.Write, line int32) inventory.Write { w.Pos = at(line); return w }

func mapOf(writers ...inventory.Writer) *Map {
	widgets := inventory.API{Resource: kindname.Resource{Group: "x.org", Plural: "widgets"}, ShortNames: []string{"wd"}}
	apis := map[string]inventory.API{widget: widgets, "x.org/api/v2.Widget": widgets, "": {Resource: kindname.Unknown}}
	return New(&inventory.Inventory{Writers: writers, APIs: apis}, nil, "/src", "x.org/src")
}

func render(t *testing.T, format string, m *Map) string {
	t.Helper()
	var b strings.Builder
	if err := Formats[format](&b, m); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func contains(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, text := range want {
		if !strings.Contains(got, text) {
			t.Errorf("%q is missing from\n%s", text, got)
		}
	}
}

func TestText(t *testing.T) {
	want := `v1.Widget (x.org/api/v1.Widget) [shared status, self-triggering]
  written by  ctl.Main  update status, unguarded, wakes itself  ctl/c.go:12:1
  written by  ctl.Size  patch status, guarded                   ctl/c.go:21:1 and 1 more
  watched by  ctl.Main                                          ctl/c.go:11:1

v2.Widget (x.org/api/v2.Widget)
  written by  ctl.Size  create  ctl/c.go:23:1

unknown
  written by  ctl.Main  update, unguarded  ctl/c.go:13:1
  written by  ctl.Size  update, unguarded  ctl/c.go:24:1

Controllers
  ctl.Main  ctl/c.go:10:1
  ctl.Size  ctl/c.go:20:1
`
	if got := render(t, "text", mapOf(operator()...)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNarrow(t *testing.T) {
	m := mapOf(operator()...)
	if err := m.Narrow([]string{"Gadget"}); err == nil || !strings.Contains(err.Error(), "v1.Widget, v2.Widget") {
		t.Errorf("error = %v", err)
	}
	if err := m.Narrow([]string{"widget"}); err != nil || len(m.Kinds) != 2 {
		t.Fatalf("%d kinds, error %v", len(m.Kinds), err)
	}
	contains(t, render(t, "text", m), "c.go:21:1\n", "c.go:22:1\n")
	if err := m.Narrow([]string{"api/v2.Widget"}); err != nil {
		t.Fatal(err)
	}
	var got Map
	if err := json.Unmarshal([]byte(render(t, "json", m)), &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Kinds) != 1 || len(got.Controllers) != 1 || got.Kinds[0].Writes[0].String() != "ctl/c.go:23:1" {
		t.Errorf("got %+v", got)
	}
}

func TestGraphs(t *testing.T) {
	controllers := operator()
	controllers[1].Name = `a"<b>\`
	m := mapOf(controllers...)
	contains(t, render(t, "mermaid", m),
		`n0(["v1.Widget<br>shared status, self-triggering"]):::shared`, `n1["a#34;#60;b#62;\"]`,
		"n1 -->|\"update status, unguarded, wakes itself<br>c.go:12\"| n0\n  linkStyle 0 ", `n0 -.->|"watch<br>c.go:11"| n1`)
	contains(t, render(t, "dot", m),
		`n1 [label="a\"<b>\\"]`, `n2 -> n0 [label="patch status, guarded\nc.go:21 and 1 more", labeltooltip="ctl/c.go:21:1\nctl/c.go:22:1"]`)
}

func TestLargeMapIsDrawnByKind(t *testing.T) {
	c := controller(&model.Controller{Name: "ctl.Main", Watches: []model.Watch{{Kind: "api.ReadOnly", Pos: at(1)}}})
	for i := range maxConnected {
		c.Sends = append(c.Sends, inventory.Write{Kind: fmt.Sprint("api.Kind", i), Verb: "create", Pos: at(2)})
	}
	got := render(t, "dot", mapOf(c))
	if strings.Count(got, "ctl.Main") != maxConnected || strings.Contains(got, "ReadOnly") {
		t.Errorf("got\n%s", got)
	}
}
