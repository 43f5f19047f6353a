package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// project writes files into a new folder, and makes that the working directory.
func project(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	t.Chdir(dir)
	for name, content := range files {
		write(t, name, content)
	}
	return dir
}

func write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func full(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile("testdata/full.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func settings(t *testing.T, o Overrides, dir string) *Settings {
	t.Helper()
	r, err := NewResolver(o)
	if err != nil {
		t.Fatal(err)
	}
	s := r.For(dir, true)
	if s.Err != nil {
		t.Fatal(s.Err)
	}
	return s
}

func TestLevels(t *testing.T) {
	dir := project(t, map[string]string{FileName: full(t)})
	for _, c := range []struct {
		flags             Overrides
		check, file, kind string
		want              check.Level
	}{
		{check: "lostwrite/unsaved", file: "a.go", want: check.Warning},
		{check: "rawupdate/plain", file: "a.go", want: check.Note},
		{check: "rawupdate/stale-retry", file: "a.go", want: check.Warning},
		{check: "starvation/early-exit", file: "a.go", want: check.Off},
		{check: "rawupdate/plain", file: "a.go", kind: "x/v1.HostedCluster", want: check.Error},
		{check: "rawupdate/plain", file: "a.go", kind: "x/v1.MyHostedCluster", want: check.Note},
		{check: "rawupdate/plain", file: "pkg/legacy/b/a.go", kind: "x/v1.HostedCluster", want: check.Note},
		{check: "lostwrite/unsaved", file: "pkg/legacy2/a.go", want: check.Warning},
		{check: "rawupdate/plain", file: "hack/tool/a.go", kind: "x/v1.HostedCluster", want: check.Off},
		{check: "lostwrite/unsaved", file: "pkg/hack/a.go", want: check.Warning},
		{check: "lostwrite/unsaved", file: "pkg/a_mock.go", want: check.Off},
		{flags: Overrides{Enable: "starvation"}, check: "starvation/early-exit", file: "a.go", want: check.Warning},
		{flags: Overrides{Enable: "starvation"}, check: "starvation/early-exit", file: "hack/a.go", want: check.Off},
		{flags: Overrides{Enable: "starvation"}, check: "lostwrite/unsaved", file: "a.go", want: check.Off},
		{flags: Overrides{Enable: "rawupdate", Disable: "rawupdate/plain"}, check: "rawupdate/plain", file: "a.go", want: check.Off},
		{flags: Overrides{Enable: "rawupdate/plain", Disable: "rawupdate"}, check: "rawupdate/plain", file: "a.go", want: check.Note},
		{flags: Overrides{Disable: "runaway, rawupdate"}, check: "rawupdate/plain", file: "a.go", kind: "x.HostedCluster", want: check.Off},
		{flags: Overrides{Inline: map[string]any{"checks": map[string]any{"rawupdate": "off"}}}, check: "rawupdate/plain", file: "a.go", want: check.Off},
	} {
		file := filepath.Join(dir, c.file)
		got := settings(t, c.flags, filepath.Dir(file)).Level(c.check, check.Warning, Site{File: file, Kind: c.kind})
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	s := settings(t, Overrides{}, dir)
	if got := s.Level("rawupdate/stale-retry", check.Error, Site{File: filepath.Join(dir, "a_test.go"), Test: true}); got != check.Warning {
		t.Errorf("in a test: got %s", got)
	}
	if s.Fails(check.Warning) || !s.Fails(check.Error) || settings(t, Overrides{FailOn: "never"}, dir).Fails(check.Error) {
		t.Error("fail-on is not followed")
	}
}

func TestSpellings(t *testing.T) {
	text := full(t)
	dir := project(t, map[string]string{FileName: text})
	want := *settings(t, Overrides{}, dir)
	for name, variant := range map[string]string{
		"CRLF":        strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":         "\uFEFF" + text,
		"empty lines": "\n---\n" + strings.ReplaceAll(text, "\n", "\n\n") + "---\n",
		"letter case": strings.NewReplacer(": note", ": Note", ": off", ": OFF").Replace(text),
		"backslashes": strings.ReplaceAll(text, "./pkg/legacy/...", `pkg\legacy\`),
	} {
		write(t, FileName, variant)
		got := *settings(t, Overrides{}, dir)
		got.hash, got.Named, got.selectors = want.hash, want.Named, want.selectors
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	dir := project(t, nil)
	for text, want := range map[string]string{
		"\nchekcs: {}":                         `:2: unknown key "chekcs"; the nearest is "checks"`,
		"checks:\n  rawupdate/plian: off":      `:2: unknown check "rawupdate/plian"; the nearest is "rawupdate/plain"`,
		"checks:\n  unguarded: off":            `the nearest is "statuswrite/unguarded"`,
		"checks:\n\n  rawupdate: warn":         `:3: unknown level "warn"; the nearest is "warning"`,
		"checks: [rawupdate]":                  `:1: want "key: value" pairs`,
		"fail-on: nevr":                        `the nearest is "never"`,
		"fail-on: note\nfail-on: error":        `:2: "fail-on" is given twice`,
		"config: other.yaml":                   `:1: unknown key "config"`,
		"version: 2":                           `reads version 1`,
		"exclude: ['a[']":                      `:1: bad path "a["`,
		"exclude: [/abs]":                      `:1: bad path "/abs"`,
		"rules:\n- paths: [a]":                 `:2: a rule needs "checks"`,
		"rules:\n- checks: {all: off}":         `:2: a rule needs "paths", "kinds" or "tests"`,
		"rules:\n- tests: maybe":               `:2: want true or false`,
		"shared-kinds: [apps/v1]":              `:1: bad name "apps/v1"`,
		"helpers:\n  writes: ['(*T).Save']":    `:2: bad name "(*T).Save"`,
		"helpers:\n  retry: [Again]":           `:2: unknown key "retry"; the nearest is "retries"`,
		"checks:\n\trawupdate: off":            `:2: not valid YAML`,
		"fail-on: note\n---\nfail-on: error\n": `:3: a second YAML document`,
		"# a\u00a0b\nfail-on:\u00a0note":       `line 2 has a no-break space`,
		"```yaml\nfail-on: note\n```":          `line 1 is a Markdown fence`,
		"baseline: gone":                       `gone: the baseline does not exist`,
		"baseline: " + FileName:                `:1: not a baseline`,
	} {
		write(t, FileName, text)
		if err := new(Resolver).For(dir, true).Err; err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), dir) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	for want, o := range map[string]Overrides{
		`-enable: unknown check "rawupdat"; the nearest is "rawupdate"`: {Enable: "rawupdat"},
		`-disable: unknown check "x"`:                                   {Disable: "runaway,x"},
		`-fail-on: unknown level "off"`:                                 {FailOn: "off"},
		`reading the settings`:                                          {Config: "gone.yaml"},
		`the baseline does not exist`:                                   {Baseline: "gone"},
		`conflictlint.settings: unknown key "failon"`:                   {Inline: map[string]any{"failon": "note"}},
	} {
		if _, err := NewResolver(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", o, err, want)
		}
	}
}

func TestSearch(t *testing.T) {
	dir := project(t, map[string]string{
		FileName:            "helpers: {writes: [Top]}",
		"a/" + FileName:     "helpers: {writes: [Nested]}",
		"empty/" + FileName: "# nothing yet\n",
		"yml/" + misnamed:   "",
		"other.yaml":        "helpers: {writes: [Other]}",
	})
	for _, c := range []struct{ config, dir, want string }{
		{"", "b/c", "Top"}, {"", "a/c", "Nested"}, {"", "empty", ""}, {"other.yaml", "a", "Other"},
	} {
		s := settings(t, Overrides{Config: c.config}, filepath.Join(dir, c.dir))
		if got := strings.Join(s.Helpers.Writes, ","); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
	if err := new(Resolver).For(filepath.Join(dir, "yml"), true).Err; err == nil || !strings.Contains(err.Error(), "rename") {
		t.Errorf("a .yml file: got %v", err)
	}
	explicit, err := NewResolver(Overrides{Config: "other.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []*Resolver{new(Resolver), explicit} {
		if got := r.For(filepath.Join(dir, "a"), false).Helpers; !reflect.DeepEqual(got, defaults().Helpers) {
			t.Errorf("a third-party package got %+v", got)
		}
	}
}

func TestOwn(t *testing.T) {
	for _, c := range []struct {
		dir, path, version string
		want               bool
	}{
		{"/p/a", "p/a", "", true},
		{"/home/vendor/work/a", "p/a", "", true},
		{"/jobs/p@v2/a", "p/a", "", true},
		{"/p/vendor/x.io/lib", "x.io/lib", "", false},
		{"/go/src/p/vendor/x.io/lib", "p/vendor/x.io/lib", "", false},
		{"/go/pkg/mod/x.io/lib@v1.0.0/a", "x.io/lib/a", "", false},
		{"/lib", "x.io/lib", "v1.0.0", false},
	} {
		if Own(c.dir, c.path, c.version) != c.want {
			t.Errorf("%+v is wrong", c)
		}
	}
}

func TestHashesFollowFiles(t *testing.T) {
	const empty = "# conflictlint baseline v1\n"
	dir := project(t, map[string]string{"go.mod": "module p", FileName: "baseline: b", "b": empty, "sub/a.go": ""})
	r := new(Resolver) // one resolver throughout, as in an editor
	before := r.Tree(filepath.Join(dir, "sub"))
	for _, c := range []struct {
		file, content string
		all, facts    bool
	}{
		{"vendor/x/" + FileName, "fail-on: note", false, false},
		{"b", empty + "p f rawupdate/plain - -\n", true, false},
		{FileName, "fail-on: note", true, false},
		{FileName, "helpers: {writes: [Save]}", true, true},
		{"other/" + FileName, "helpers: {writes: [Put]}", true, true},
	} {
		write(t, c.file, c.content)
		after := r.Tree(filepath.Join(dir, "sub"))
		if (after.Hash() != before.Hash()) != c.all || (after.FactsHash() != before.FactsHash()) != c.facts {
			t.Errorf("%+v is wrong", c)
		}
		before = after
	}
}
