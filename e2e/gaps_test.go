//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

func TestGaps(t *testing.T) {
	const file, message = "deep/deep.go", "it is not known whether every write of Sync was seen"
	p := stubs(t)
	depth := tristate.CallDepth.Max() + 1
	text := "package deep\n\nimport \"example.com/stubs/store\"\n\nfunc Sync(c store.Client) error { return step1(c) }\n"
	for i := 1; i < depth; i++ {
		text += fmt.Sprintf("func step%d(c store.Client) error { return step%d(c) }\n", i, i+1)
	}
	p.write(file, text+fmt.Sprintf("func step%d(c store.Client) error { return c.Update(nil) }\n", depth))
	settings := func(more string) {
		p.write(".conflictlint.yaml", "checks: {all: off, uncheckederr/swallowed: default}\n"+more)
	}

	settings("")
	p.agree("a gap alone", nil)
	e := p.startEditor()
	e.open(file)
	if got := e.pull(file); len(got) != 1 || got[0].Severity != severityInformation || !strings.Contains(got[0].Message, "gap: "+message) {
		t.Errorf("the editor shows %+v", got)
	}
	e.stop()

	settings("fail-on: note")
	for driver, got := range map[string][]finding{"go vet": p.vet("./..."), "golangci-lint": p.golangci()} {
		if want := []finding{{file, 5, 6, "conflictlint/gap"}}; !slices.Equal(got, want) {
			t.Errorf("as a note, %s gives %v, want %v", driver, got, want)
		}
	}

	wantStrict := func(driver string, got []finding) {
		t.Helper()
		if len(got) != 1 || got[0].Line != 5 || !strings.Contains(got[0].Check, "strict: "+message) || !strings.Contains(got[0].Check, "the gap is here") {
			t.Errorf("when strict, %s gives %v", driver, got)
		}
	}
	settings("")
	wantStrict("go vet with the flag", p.vet("-strict", "./..."))
	settings("strict: true")
	wantStrict("go vet", p.vet("./..."))
	wantStrict("golangci-lint", p.golangci())
	wantStrict("gopls", p.gopls())
	if _, stderr, code := p.run(bin("conflictlint"), "./..."); code != 2 || !strings.Contains(stderr, "strict: "+message) {
		t.Errorf("when strict, the command exits %d:\n%s", code, stderr)
	}

	p.comment(file, 5, "//nolint:conflictlint // it is meant to be deep")
	p.agree("nolint", nil)
}
