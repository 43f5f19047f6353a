package directive

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/config"
)

var comments = []struct{ text, names, err string }{
	{"//conflictlint:ignore rawupdate/plain the queue retries", "rawupdate/plain", ""},
	{"// conflictlint:ignore\trawupdate, runaway\twhy\r", "rawupdate runaway", ""},
	{"//conflictlint:ignore rawupdate,rawupdate why", "rawupdate", ""},
	{"//conflictlint:ignore", "", "needs a check"},
	{"//conflictlint:ignore rawupdate", "rawupdate", "needs a reason"},
	{"//conflictlint:ignore rawupdate/plane why", "", `the nearest is "rawupdate/plain"`},
	{"//conflictlint:ignore rawupdate,", "rawupdate", "unknown check"},
	{"//conflictlint:ignroe rawupdate why", "", `the nearest is "conflictlint:ignore"`},
	{"// conflictlint: it reports this", "", ""},
	{"// see //conflictlint:ignore", "", ""},
	{"/*conflictlint:ignore rawupdate why*/", "", ""},
	{"//conflictlint:\u00a0", "", ""},
}

func TestParse(t *testing.T) {
	for _, c := range comments {
		names, err := parse(c.text)
		if strings.Join(names, " ") != c.names || (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
			t.Errorf("%q: got %q, %v", c.text, names, err)
		}
	}
}

func TestNearMisses(t *testing.T) {
	for text, want := range map[string]bool{
		"//conflictlint: ignore rawupdate why": true, "// conflictlint:disable": true, "//conflictlint ignore rawupdate why": true,
		"// conflictlint-disable-next-line": true, "//ConflictLint:ignore rawupdate why": true, "// conflictlint:ignroe rawupdate why": true,
		"/* conflictlint:ignore rawupdate why */": true, "// +conflictlint:ignore": true, "//\tconflictlint:ignore rawupdate why": true,
		"//nolint:errcheck //conflictlint:ignore rawupdate why": true, "//nolint:errcheck,rawupdate": true,
		"//nolint:conflictlint why": true, "//lint:ignore rawupdate/plain why": true,

		"//conflictlint:ignore rawupdate why": false, "//conflictlint:disable": false, // that is an error already
		"//nolint:conflictlint": false, "//nolint:errcheck // runaway": false, "//lint:ignore SA1019 conflictlint": false,
		"// conflictlint ignores this": false, "// conflictlint: it reports this": false, "// see //conflictlint:ignore": false,
	} {
		fset := token.NewFileSet()
		f, err := parser.ParseFile(fset, "p.go", "package p\n"+text, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		var s Set
		if s.read(fset, f); (len(s.NearMisses) > 0) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range comments {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		isNolint(text)
		names, _ := parse(text)
		for _, name := range names {
			if config.CheckName(name) != nil || !strings.Contains(text, "conflictlint:") {
				t.Errorf("%q gave %q", text, name)
			}
		}
	})
}

func TestNolint(t *testing.T) {
	for text, want := range map[string]bool{
		"//nolint": true, "//nolint // why": true, "//nolint:all": true, "// nolint:errcheck, ConflictLint // why": true,
		"//nolint:errcheck // conflictlint": false, "//nolintx": false, "//nolint:conflictlint why": false,
	} {
		if isNolint(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

// Each call of in must be silenced, and no call of out. "@" stands for either kind of directive.
var scopes = map[string]string{
	"line":       "package p\nfunc f() {\n\tout()\n\tin() @\n\tout()\n}",
	"block head": "package p\nfunc f() {\n\tif in() { @\n\t\tout()\n\t}\n}",
	"statement":  "package p\nfunc f() {\n\tout() // note\n\t@\n\t// more\n\tretry(func() {\n\t\tin()\n\t})\n\tout()\n}",
	"function":   "package p\n// f does.\n//\n@\nfunc f() {\n\tin()\n\tin()\n}\nfunc g() { out() }",
	"case":       "package p\nfunc f() {\n\tswitch {\n\tcase a:\n\t\t@\n\t\tin()\n\t\tout()\n\t}\n}",
	"detached":   "package p\nfunc f() {\n\t@\n\n\tout()\n}",
	"file":       "@\npackage p\nfunc f() { in() }\n\nfunc g() { in() }",
	"line moved": "package p\n//line other.go:90\nfunc f() {\n\tin() @\n\tout()\n}",
}

func TestScope(t *testing.T) {
	for name, template := range scopes {
		for _, comment := range []string{"//conflictlint:ignore rawupdate why", "//nolint:conflictlint"} {
			for _, end := range []string{"\n", "\r\n"} {
				text := strings.NewReplacer("@", comment, "\n", end).Replace(template)
				fset := token.NewFileSet()
				f, err := parser.ParseFile(fset, "p.go", text, parser.ParseComments)
				if err != nil {
					t.Fatal(err)
				}
				var s Set
				s.read(fset, f)
				all := s.Nolint
				for _, d := range s.Own {
					all = append(all, d.Scope)
				}
				for i, line := range strings.Split(text, "\n") {
					got := slices.ContainsFunc(all, func(s Scope) bool { return s.Contains(source.Pos{File: "p.go", Line: int32(i + 1)}) })
					if strings.Contains(line, "in()") && !got || strings.Contains(line, "out()") && got {
						t.Errorf("%s, %s: line %d is wrong in %v", name, comment, i+1, all)
					}
				}
			}
		}
	}
}
