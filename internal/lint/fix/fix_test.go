package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

var libraries = map[string]string{
	"fmt": `package fmt; func Errorf(string, ...any) error`,
	"old": `package old; func MergeFrom(any) int`,
	"client": `package client; type MergeFromWithOptimisticLock struct{}; type Result struct{ RequeueAfter int }
		func MergeFrom(any) int; func MergeFromWithOptions(any, ...any) int`,
}

const prelude = `package p
import ("client"; "fmt"; "old")
var _, _, _ = fmt.Errorf, client.MergeFrom, old.MergeFrom
type T struct{ n int }
type Wrapper struct{ T }
func (*T) DeepCopy() *T
func (T) Save() error
func (T) Get() error
func put() error
func done() int
var errSentinel error
func send(any) error
func get() (*T, error)
func wrapped() (*Wrapper, error)
`

// In each case, « and » enclose the call. An empty want means that no fix is offered.
var cases = []struct {
	name     string
	fix      func(*analysis.Pass, source.Pos) *analysis.SuggestedFix
	src      string
	want     string
	language string
}{
	{name: "last call", fix: ReturnError, src: "func f() error {\n\t«put()»\n\treturn nil\n}", want: "func f() error {\n\treturn put()\n}"},
	{name: "one line", fix: ReturnError, src: "func f() error { «put()»; return nil }", want: "func f() error { return put() }"},
	{
		name: "literal receiver", fix: ReturnError,
		src:  "func f() (int, error) {\n\t«T{1}.Save()»\n\treturn 0, nil\n}",
		want: "func f() (int, error) {\n\tif err := (T{1}).Save(); err != nil {\n\t\treturn 0, err\n\t}\n\treturn 0, nil\n}",
	},
	{
		name: "literal deep in the receiver", fix: ReturnError,
		src:  "func f() (*T, error) {\n\t«[]Wrapper{{T{}}}[0].T.Save()»\n\treturn nil, nil\n}",
		want: "func f() (*T, error) {\n\tif err := ([]Wrapper{{T{}}})[0].T.Save(); err != nil {\n\t\treturn nil, err\n\t}\n\treturn nil, nil\n}",
	},
	{
		name: "caller gets its value", fix: ReturnError,
		src:  "func f(t *T) (*T, error) {\n\t«send(T{})» // save\n\treturn t, nil\n}",
		want: "func f(t *T) (*T, error) {\n\tif err := send(T{}); err != nil { // save\n\t\treturn t, err\n\t}\n\treturn t, nil\n}",
	},
	{
		name: "reconciler in a closure", fix: ReturnError,
		src:  "var _ = func(err error) (client.Result, error) {\n\t«send(\n\t\terr,\n\t)»\n\treturn client.Result{}, nil\n}",
		want: "var _ = func(err error) (client.Result, error) {\n\tif err := send(\n\t\terr,\n\t); err != nil {\n\t\treturn client.Result{}, err\n\t}\n\treturn client.Result{}, nil\n}",
	},
	{name: "blank", fix: ReturnError, src: "func f() error {\n\t_ = «put()»\n\treturn nil\n}"},
	{name: "excused beside", fix: ReturnError, src: "func f() error {\n\t«put()» //nolint:errcheck\n\treturn nil\n}"},
	{name: "excused above", fix: ReturnError, src: "func f() error {\n\t// Best effort,\n\t// as ever.\n\t«put()»\n\treturn nil\n}"},
	{name: "call in the return", fix: ReturnError, src: "func f() (int, error) {\n\t«put()»\n\treturn done(), nil\n}"},
	{name: "call in the Result", fix: ReturnError, src: "func f() (client.Result, error) {\n\t«put()»\n\treturn client.Result{RequeueAfter: done()}, nil\n}"},
	{name: "receive in the Result", fix: ReturnError, src: "func f(c chan int) (client.Result, error) {\n\t«put()»\n\treturn client.Result{RequeueAfter: <-c}, nil\n}"},
	{name: "value that says success", fix: ReturnError, src: "func f() (string, error) {\n\t«put()»\n\treturn `saved`, nil\n}"},
	{name: "condition", fix: ReturnError, src: "func f() (bool, error) {\n\t«put()»\n\treturn false, nil\n}"},
	{name: "callback", fix: ReturnError, src: "var _ = send(func() error {\n\t«put()»\n\treturn nil\n})"},
	{name: "rollback", fix: ReturnError, src: "func f() (err error) {\n\tdefer send(&err)\n\t«put()»\n\treturn nil\n}"},
	{name: "value named err", fix: ReturnError, src: "func f(err any) (any, error) {\n\t«put()»\n\treturn err, nil\n}"},
	{name: "shadowed value", fix: ReturnError, src: "func f(n int) (int, error) {\n\tif n := done(); n > 0 {\n\t\t«put()»\n\t}\n\treturn n, nil\n}"},
	{name: "shadowed nil", fix: ReturnError, src: "func f() error {\n\tif nil := errSentinel; nil == put() {\n\t\t«put()»\n\t}\n\treturn nil\n}"},
	{name: "shared line", fix: ReturnError, src: "func f() (int, error) { «put()»; return 0, nil }"},
	{name: "fallthrough", fix: ReturnError, src: "func f() error {\n\tswitch {\n\tcase true:\n\t\t«put()»\n\t\tfallthrough\n\tdefault:\n\t}\n\treturn nil\n}"},
	{
		name: "reconciler", fix: ReturnError,
		src:  "func f() (client.Result, error) {\n\t«put()»\n\treturn client.Result{RequeueAfter: 1}, nil\n}",
		want: "func f() (client.Result, error) {\n\tif err := put(); err != nil {\n\t\treturn client.Result{}, err\n\t}\n\treturn client.Result{RequeueAfter: 1}, nil\n}",
	},
	{
		name: "end of a branch", fix: ReturnError,
		src:  "func f(n int) (int, error) {\n\tswitch n {\n\tcase 1:\n\t\t«get()»\n\tcase 2:\n\t}\n\treturn 0, nil\n}",
		want: "func f(n int) (int, error) {\n\tswitch n {\n\tcase 1:\n\t\tif _, err := get(); err != nil {\n\t\t\treturn 0, err\n\t\t}\n\tcase 2:\n\t}\n\treturn 0, nil\n}",
	},
	{
		name: "comment is kept", fix: ReturnError,
		src:  "func f() error {\n\t«put()»\n\t// done\n\treturn nil\n}",
		want: "func f() error {\n\tif err := put(); err != nil {\n\t\treturn err\n\t}\n\t// done\n\treturn nil\n}",
	},
	{name: "more follows", fix: ReturnError, src: "func f() error { «put()»; println(); return nil }"},
	{name: "in a loop", fix: ReturnError, src: "func f() error { for range 2 { «put()»\n}; return nil }"},
	{name: "other error", fix: ReturnError, src: "func f(err error) error { «put()»; return err }"},
	{name: "no error result", fix: ReturnError, src: "func f() *T { «put()»; return nil }"},
	{name: "deferred call", fix: ReturnError, src: "func f() error { defer «put()»; return nil }"},
	{name: "deferred closure", fix: ReturnError, src: "func f() { defer func() error { «put()»; return nil }() }"},
	{name: "result is used", fix: ReturnError, src: "func f(t *T) (*T, error) { t, _ = «get()»; return t, nil }"},
	{name: "init statement", fix: ReturnError, src: "func f() error { if «put()»; true { println() }; return nil }"},
	{name: "shadowed import", fix: ReturnError, src: "func f() (client.Result, error) { { client := 1; _ = client; «put()»\n}; return client.Result{}, nil }"},

	{name: "%v", fix: WrapError, src: `var _ = «fmt.Errorf("100%% %5d: "+"%v", 1, put())»`, want: `var _ = fmt.Errorf("100%% %5d: "+"%w", 1, put())`},
	{name: "Error()", fix: WrapError, src: `var _ = «fmt.Errorf("%s: %s", "a", put().Error())»`, want: `var _ = fmt.Errorf("%s: %w", "a", put())`},
	{name: "sentinel", fix: WrapError, src: `var _ = «fmt.Errorf("%w %v", errSentinel, put())»`, want: `var _ = fmt.Errorf("%w %w", errSentinel, put())`},
	{name: "printed sentinel", fix: WrapError, src: `var _ = «fmt.Errorf("%v %v", errSentinel, put())»`, want: `var _ = fmt.Errorf("%v %w", errSentinel, put())`},
	{name: "two errors", fix: WrapError, src: `var _ = «fmt.Errorf("%v %v", put(), put())»`},
	{name: "one wrapped already", fix: WrapError, src: `var _ = «fmt.Errorf("%w %v", put(), put())»`},
	{name: "quoted", fix: WrapError, src: `var _ = «fmt.Errorf("%q %v", put(), put())»`},
	{name: "raw format", fix: WrapError, src: "var _ = «fmt.Errorf(`é\n%v`, put())»", want: "var _ = fmt.Errorf(`é\n%w`, put())"},
	{name: "two errors in old Go", fix: WrapError, language: "go1.19", src: `var _ = «fmt.Errorf("%w %v", errSentinel, put())»`},
	{name: "flags", fix: WrapError, src: `var _ = «fmt.Errorf("%+v", put())»`},
	{name: "index", fix: WrapError, src: `var _ = «fmt.Errorf("%[2]v %v", put(), 1)»`},
	{name: "named format", fix: WrapError, src: `const format = "%v"; var _ = «fmt.Errorf(format, put())»`},

	{
		name: "lock", fix: OptimisticLock, src: "var _ = send(«client.MergeFrom(new(T))»)",
		want: "var _ = send(client.MergeFromWithOptions(new(T), client.MergeFromWithOptimisticLock{}))",
	},
	{
		name: "lock in a variable", fix: OptimisticLock, src: "func f(t *T) { n, p := 1, «client.MergeFrom(\n\tt,\n)»; send(p); send(n) }",
		want: "func f(t *T) { n, p := 1, client.MergeFromWithOptions(\n\tt, client.MergeFromWithOptimisticLock{},\n); send(p); send(n) }",
	},
	{
		name: "lock after a Get", fix: OptimisticLock, src: "func f(t *T) { err := t.Get(); if err == put() { return }; if err != nil { return }; send(«client.MergeFrom(t)») }",
		want: "func f(t *T) { err := t.Get(); if err == put() { return }; if err != nil { return }; send(client.MergeFromWithOptions(t, client.MergeFromWithOptimisticLock{})) }",
	},
	{name: "unchecked Get", fix: OptimisticLock, src: "func f(t *T) { _ = t.Get(); send(«client.MergeFrom(t)») }"},
	{name: "Get that may fail", fix: OptimisticLock, src: "func f(t *T) { if err := t.Get(); send(err) != nil { return }; send(«client.MergeFrom(t)») }"},
	{name: "patch sent twice", fix: OptimisticLock, src: "func f(t *T) { p := «client.MergeFrom(t)»; send(p); send(p) }"},
	{name: "patch handed out", fix: OptimisticLock, src: "func f(t *T) int { var p = «client.MergeFrom(t)»; return p }"},
	{name: "patch of the package", fix: OptimisticLock, src: "var p = «client.MergeFrom(new(T))»; var _ = send(p)"},
	{name: "library without locks", fix: OptimisticLock, src: "var _ = send(«old.MergeFrom(new(T))»)"},

	{name: "pointer base", fix: CopyBase, src: "func f(t *T) { «client.MergeFrom(t)» }", want: "func f(t *T) { client.MergeFrom(t.DeepCopy()) }"},
	{name: "address base", fix: CopyBase, src: "func f(t T) { «client.MergeFrom(&t)» }", want: "func f(t T) { client.MergeFrom(t.DeepCopy()) }"},
	{name: "copied base", fix: CopyBase, src: "func f(t *T) { «client.MergeFrom(t.DeepCopy())» }"},
	{name: "interface base", fix: CopyBase, src: "func f(t any) { «client.MergeFrom(t)» }"},
	{name: "promoted DeepCopy", fix: CopyBase, src: "func f(w *Wrapper) { «client.MergeFrom(w)» }"},

	{
		name: "result", fix: CopyResult,
		src:  "func f() {\n\tt, err := «get()»\n\tif err == put() {\n\t\treturn\n\t}\n\tif err != nil {\n\t\treturn\n\t} // gone\n\tt.n++\n}",
		want: "func f() {\n\tt, err := get()\n\tif err == put() {\n\t\treturn\n\t}\n\tif err != nil {\n\t\treturn\n\t} // gone\n\tt = t.DeepCopy()\n\tt.n++\n}",
	},
	{
		name: "else if", fix: CopyResult,
		src:  "func f() *T {\n\tt, err := «get()»\n\tif err == put() {\n\t\treturn nil\n\t} else if err != nil {\n\t\tpanic(err)\n\t}\n\tt.n = 1\n\treturn t\n}",
		want: "func f() *T {\n\tt, err := get()\n\tif err == put() {\n\t\treturn nil\n\t} else if err != nil {\n\t\tpanic(err)\n\t}\n\tt = t.DeepCopy()\n\tt.n = 1\n\treturn t\n}",
	},
	{
		name: "nil is tested", fix: CopyResult,
		src:  "func f() *T {\n\tt, err := «get()»\n\tif err != nil && err != put() {\n\t\treturn nil\n\t}\n\tif t == nil || t.n > 0 {\n\t\treturn nil\n\t}\n\tsend(&t.n)\n\treturn t\n}",
		want: "func f() *T {\n\tt, err := get()\n\tif err != nil && err != put() {\n\t\treturn nil\n\t}\n\tif t == nil || t.n > 0 {\n\t\treturn nil\n\t}\n\tt = t.DeepCopy()\n\tsend(&t.n)\n\treturn t\n}",
	},
	{name: "changed in the test for nil", fix: CopyResult, src: "func f() { t, err := «get()»; if t == nil || send(t) == err { return }\nt.n++ }"},
	{name: "getter that logs", fix: CopyResult, src: "func f() *T { t, err := «get()»; if err != nil { return nil }\nsend(t.n); return t }"},
	{name: "getter", fix: CopyResult, src: "func f() *T { t, err := «get()»; if err != nil { return nil }\nreturn t }"},
	{name: "may be nil", fix: CopyResult, src: "func f() { t, err := «get()»; if err != nil { println() }\nsend(t) }"},
	{name: "one error passes", fix: CopyResult, src: "func f() { t, err := «get()»; if err != nil && err != put() { return }\nsend(t) }"},
	{name: "variable of the package", fix: CopyResult, src: "var t *T; func f() (err error) { t, err = «get()»; if err != nil { return }\nt.n++; return }"},
	{name: "copied result", fix: CopyResult, src: "func f() { t, err := «get()»; if err != nil { return }\nt = t.DeepCopy(); t.n++ }"},
	{name: "used in the test", fix: CopyResult, src: "func f() { t, err := «get()»; if err == nil { t.n++ }; println() }"},
	{name: "untested", fix: CopyResult, src: "func f() { t, _ := «get()»; t.n++ }"},
	{name: "result without DeepCopy", fix: CopyResult, src: "func f() { w, err := «wrapped()»; if err != nil { return }\nw.n++ }"},
}

func TestFixes(t *testing.T) {
	for _, c := range cases {
		for name, newline := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				before, rest, _ := strings.Cut(strings.ReplaceAll(prelude+c.src, "\n", newline), "«")
				call, after, _ := strings.Cut(rest, "»")
				got := before + call + after
				pass := compile(t, "p", got, c.language)
				base := pass.Files[0].FileStart
				fix := c.fix(pass, source.Span(pass.Fset, base+token.Pos(len(before)), base+token.Pos(len(before+call))))
				if (fix != nil) != (c.want != "") {
					t.Fatalf("fix = %v, want %q", fix, c.want)
				}
				if fix == nil {
					return
				}
				for _, edit := range slices.Backward(fix.TextEdits) {
					got = got[:edit.Pos-base] + string(edit.NewText) + got[edit.End-base:]
				}
				if want := strings.ReplaceAll(prelude+c.want, "\n", newline); got != want {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
				compile(t, "p", got, c.language)
			})
		}
	}
}

type importer struct{ t *testing.T }

func (i importer) Import(path string) (*types.Package, error) {
	return compile(i.t, path, libraries[path], "").Pkg, nil
}

func compile(t *testing.T, path, src, language string) *analysis.Pass {
	t.Helper()
	pass := &analysis.Pass{
		Fset:     token.NewFileSet(),
		ReadFile: func(string) ([]byte, error) { return []byte(src), nil },
		TypesInfo: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
		},
	}
	file, err := parser.ParseFile(pass.Fset, path+".go", src, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	pass.Files = []*ast.File{file}
	config := types.Config{Importer: importer{t}, GoVersion: language}
	if pass.Pkg, err = config.Check(path, pass.Fset, pass.Files, pass.TypesInfo); err != nil {
		t.Fatal(err)
	}
	return pass
}
