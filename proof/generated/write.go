package generated

import (
	_ "embed"
	"strings"
	"text/template"

	"github.com/conflictlint/conflictlint/internal/testutil/snippet"
)

//go:embed program.tmpl
var programText string

// code returns the declarations of the program. Its package-level names end in §.
func (p Program) code() (string, error) {
	at := p.place()
	in := func(code string) func(string) string {
		return func(part string) string { return strings.ReplaceAll(code, "@", part) }
	}
	t, err := template.New("").Funcs(template.FuncMap{
		"is": p.is, "mutates": p.mutates, "usesSnapshot": p.usesSnapshot,
		"get": in(at.Get), "set": in(at.Set),
		"toStatus": func() bool { return (at.Part == "Status") == p.is("endpoint", "usual") },
		"changed":  func() string { return pick(p.is("change", "copy-sent", "copy-kept"), "next", "obj") },
		"sent":     func() string { return pick(p.is("change", "copy-sent"), "next", "obj") },
	}).Parse(programText)
	if err != nil {
		return "", err
	}
	var code strings.Builder
	err = t.Execute(&code, at)
	return code.String(), err
}

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// write makes a file of the program, with a suffix to each of its package-level names.
func (p Program) write(file, suffix string) error {
	code, err := p.code()
	if err != nil {
		return err
	}
	code = "// " + p.String() + "\n" + strings.ReplaceAll(code, "§", suffix)
	return snippet.Write(file, code, map[string]string{"kubernetes": "k8s.io/client-go/kubernetes", "os": "os"})
}
