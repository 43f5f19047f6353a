package kindmap

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
)

func reopen(t *testing.T, text string) (*Map, error) {
	name := filepath.Join(t.TempDir(), "map.json")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(name)
}

// elsewhere returns the saved map of a repository that has its own Go type for widgets.
func elsewhere(t *testing.T) string {
	const theirs = "y.org/client/v1.Widget"
	c := &model.Controller{Name: "ctl.Main", Package: "y.org/src/ctl", Pos: at(5), Watches: []model.Watch{{Kind: theirs, Pos: at(6)}}}
	return render(t, "json", New(&inventory.Inventory{
		Writers: []inventory.Writer{controller(c, inventory.Write{Kind: theirs, Pos: at(7), Verb: "patch", Guard: inventory.Guarded})},
		APIs:    map[string]inventory.API{theirs: {Resource: kindname.Resource{Group: "x.org", Plural: "widgets"}}},
	}, nil, "/src", "y.org/src"))
}

func TestAddSaved(t *testing.T) {
	text := elsewhere(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	m := mapOf(operator()...)
	for _, form := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), utf16, strings.Replace(text, "{", `{"newKey":1,`, 1)} {
		saved, err := reopen(t, form)
		if err != nil {
			t.Fatal(err)
		}
		m.Add(saved) // the same again adds nothing
	}
	if len(m.Controllers) != 3 || len(m.Kinds) != 3 {
		t.Fatalf("got\n%s", render(t, "text", m))
	}
	joined, err := reopen(t, render(t, "json", m))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range []*Map{m, joined} {
		contains(t, render(t, "text", m), "ctl.Main (2)  patch, guarded", "  y.org/src/ctl/c.go:7:1", "  y.org/src/ctl/c.go:6:1")
	}
}

func TestBadSaved(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                   "not a map",
		"Widget\n  written by":               "not a map",
		`{"findings":[]}`:                    `it has no "kinds"`,
		`{"kinds":[]}`:                       "from a release that saved no names",
		`{"version":2}`:                      "has version 2",
		`{"version":1,"kinds":[null]}`:       "damaged",
		`{"version":1,"kinds":[{"name":1}]}`: "damaged",
		elsewhere(t)[:300]:                   "not a map",
	} {
		if _, err := reopen(t, text); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "map.json") {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

// TestReleasedKeys holds the keys that scripts may rely on since before maps had a version.
func TestReleasedKeys(t *testing.T) {
	var m map[string]any
	if err := json.Unmarshal([]byte(render(t, "json", mapOf(operator()...))), &m); err != nil {
		t.Fatal(err)
	}
	first := func(in map[string]any, key string) map[string]any { return in[key].([]any)[0].(map[string]any) }
	kind := first(m, "kinds")
	for keys, object := range map[string]map[string]any{
		"name type sharedObject sharedStatus":                   kind,
		"controller filtered assumed file line column":          first(kind, "watches"),
		"controller verb status guarded wakes file line column": first(kind, "writes"),
		"name package file line column":                         first(m, "controllers"),
	} {
		for key := range strings.FieldsSeq(keys) {
			if object[key] == nil {
				t.Errorf("%q is missing from %v", key, object)
			}
		}
	}
}

// The file is the example's map as commit 01ef5fc saved it. Never regenerate it.
func TestReleasedMapOpensWhole(t *testing.T) {
	const name = "testdata/map-01ef5fc.json"
	saved, err := Read(name)
	if err != nil {
		t.Fatal(err)
	}
	original, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	// Read marks each entry with the map's source, and qualifies file names with it.
	resaved := strings.NewReplacer(`"file": "example.com/website/`, `"file": "`, `"savedIn": "example.com/website",`, "").Replace(render(t, "json", saved))
	var expected, actual any
	if err := errors.Join(json.Unmarshal(original, &expected), json.Unmarshal([]byte(resaved), &actual)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("the map was saved again as\n%s", resaved)
	}
}
