package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/output"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

//go:embed testdata/project.txtar
var project string

const (
	only      = "-enable=uncheckederr"
	discarded = "ctl/ctl.go:15:2: error: "
)

// TestMain lets a test start this program as the command.
func TestMain(m *testing.M) {
	if os.Getenv("CONFLICTLINT_TEST_MAIN") != "" {
		main()
	}
	os.Exit(m.Run())
}

type result struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

func conflictlint(t *testing.T, args ...string) result {
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, &stdout, &stderr)
	return result{t, stdout.String(), stderr.String(), status}
}

func (r result) String() string {
	return fmt.Sprintf("exit %d\n-- stdout --\n%s-- stderr --\n%s", r.status, r.stdout, r.stderr)
}

// want checks the status, and that the output and the messages contain some text. An empty stdout must be matched whole.
func (r result) want(status int, stdout string, stderr ...string) result {
	r.t.Helper()
	ok := r.status == status && strings.Contains(r.stdout, stdout) && (stdout != "" || r.stdout == "")
	for _, text := range stderr {
		ok = ok && strings.Contains(r.stderr, text)
	}
	if !ok {
		r.t.Errorf("got %v\nwant exit %d, %q and %q", r, status, stdout, stderr)
	}
	return r
}

func TestExitStatus(t *testing.T) {
	drivertest.Enter(t, project)
	conflictlint(t).want(exitFindings, discarded, "3 packages, 1 reconciler", "1 uncheckederr/discarded")
	conflictlint(t, "./...", "-fail-on", "never").want(exitClean, discarded, "0 failing")
	conflictlint(t, only, "./store").want(exitClean, "", "1 package,", "no findings")
	conflictlint(t, only, "-disable=uncheckederr/discarded").want(exitClean, "")
	conflictlint(t, only, "-tags=extra").want(exitFindings, "ctl/extra.go:8:2: ")
	for format := range output.Formats {
		conflictlint(t, "-format", format).want(exitFindings, "ctl/ctl.go")
	}

	drivertest.Write(t, "bad/bad.go", "package bad\nvar _ = nothing")
	conflictlint(t).want(exitTrouble, discarded, "bad/bad.go:2:9: undefined: nothing", "not analysed")
	conflictlint(t, "-fail-on=never", "-format=json").want(exitTrouble, `"message": "undefined: nothing"`)
}

func TestWrongCalls(t *testing.T) {
	drivertest.Enter(t, project+"-- docs/README --\n-- wrong.yaml --\nchecks:\n  rawupdate/plian: note\n-- damaged --\n<<<<<<< HEAD\n")
	for args, message := range map[string]string{
		"-formt=json":             `unknown flag "-formt"; the nearest is "-format"`,
		"-format=jsno":            `unknown format "jsno"; the nearest is "json"`,
		"-fail-on=warn":           `-fail-on: unknown level "warn"`,
		"-enable=rawupdate/plian": `the nearest is "rawupdate/plain"`,
		"-config=wrong.yaml":      `wrong.yaml:2`,
		"-config=absent.yaml":     "absent.yaml",
		"-baseline=damaged":       "damaged:1",
		"-baseline=absent":        "does not exist",
		"-diff -format=json":      "takes no -format",
		"-fix -write-baseline=b":  "cannot be combined",
		"./docs/...":              "no packages match ./docs/...",
		"./absent":                "directory not found",
		"explain plian":           `the nearest is "rawupdate/plain"`,
		"map -format=sarif":       `unknown format "sarif"`,
		"map -kind=Gadget":        `no controller watches or writes "Gadget"`,
		"version now":             "takes no arguments",
	} {
		conflictlint(t, strings.Fields(args)...).want(exitTrouble, "", message)
	}

	var document struct{ Errors []struct{ Message string } }
	drivertest.Must(t, json.Unmarshal([]byte(conflictlint(t, "-format=json", "-config=wrong.yaml").stdout), &document))
	if len(document.Errors) != 1 || !strings.HasPrefix(document.Errors[0].Message, "wrong.yaml:2") {
		t.Errorf("JSON has errors %q", document.Errors)
	}
}

func TestNoModule(t *testing.T) {
	drivertest.Enter(t, "-- a.go --\npackage a")
	conflictlint(t).want(exitTrouble, "", "go.mod")
	conflictlint(t, ".").want(exitTrouble, "", "go.mod")
}

func TestNoGoCommand(t *testing.T) {
	t.Setenv("PATH", drivertest.Enter(t, project))
	conflictlint(t).want(exitTrouble, "", "running go", "not found")
}

func TestUnwritableHome(t *testing.T) {
	t.Setenv("HOME", filepath.Join(drivertest.Enter(t, project), "go.mod", "home"))
	for _, name := range []string{"GOCACHE", "XDG_CACHE_HOME", "CONFLICTLINT_CACHE"} {
		t.Setenv(name, "")
	}
	conflictlint(t).want(exitFindings, discarded)
}

func TestNoWriteSeen(t *testing.T) {
	drivertest.Enter(t, "-- go.mod --\nmodule demo\n-- a.go --\npackage a\n-- api/go.mod --\nmodule demo/api")
	conflictlint(t).want(exitClean, "", "no write to the API server seen", "passed over 1 nested module (api)")
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, errors.New("broken pipe") }

func TestClosedPipe(t *testing.T) {
	drivertest.Enter(t, project)
	for _, args := range [][]string{{"-format=json", "-fail-on=never"}, {"map"}, {"explain"}} {
		var stderr strings.Builder
		if status := run(t.Context(), args, closedPipe{}, &stderr); status != exitTrouble || !strings.Contains(stderr.String(), "broken pipe") {
			t.Errorf("%q: exit %d: %s", args, status, &stderr)
		}
	}
}

func TestHelp(t *testing.T) {
	conflictlint(t, "-h").want(exitClean, "-write-baseline file")
	conflictlint(t, "map", "-h").want(exitClean, "-kind list")
	conflictlint(t, "version").want(exitClean, "conflictlint ")
	conflictlint(t, "explain", "runaway").want(exitClean, "runaway/duplicate-create")
	for _, c := range check.All() {
		conflictlint(t, "explain").want(exitClean, c.Title)
		conflictlint(t, "explain", c.Name).want(exitClean, strings.TrimSpace(c.Text))
	}
}

func TestMap(t *testing.T) {
	drivertest.Enter(t, project)
	conflictlint(t, "map", "-kind", "widget").want(exitClean, "written by  ctl.Reconciler  update status, unguarded", "1 reconciler")
}

func TestDirectives(t *testing.T) {
	drivertest.Enter(t, project)
	drivertest.Edit(t, "ctl/ctl.go", "(r.c, w)", "(r.c, w) //conflictlint:ignore uncheckederr best effort")
	if r := conflictlint(t, only).want(exitClean, ""); strings.Contains(r.stderr, "silences nothing") {
		t.Error(r)
	}
	drivertest.Edit(t, "ctl/ctl.go", "status.Publish", "return status.Publish")
	conflictlint(t, only).want(exitClean, "", "ctl/ctl.go:15:32: //conflictlint:ignore uncheckederr silences nothing")
	drivertest.Edit(t, "ctl/ctl.go", "uncheckederr", "uncheckeder")
	conflictlint(t, only).want(exitTrouble, "", `the nearest is "uncheckederr"`)
}

func TestBaseline(t *testing.T) {
	const call = "\tstatus.Publish(r.c, w)\n"
	drivertest.Enter(t, project+"-- accepted --\n# conflictlint baseline v1\r\n")
	drivertest.Edit(t, "ctl/ctl.go", call, call+call)
	conflictlint(t, only, "-write-baseline=accepted").want(exitClean, "", "2 in the baseline")
	written := drivertest.Read(t, "accepted")
	if strings.Count(written, "\r\n") != strings.Count(written, "\n") {
		t.Errorf("line ends were not kept: %q", written)
	}

	drivertest.Edit(t, "ctl/ctl.go", "type", "\n\ntype")
	conflictlint(t, only, "-baseline=accepted").want(exitClean, "", "2 in the baseline")
	drivertest.Edit(t, "ctl/ctl.go", call, call+call)
	conflictlint(t, only, "-baseline=accepted").want(exitFindings, "ctl/ctl.go:19:2", "1 finding,")
	drivertest.Edit(t, "ctl/ctl.go", call+call, "")
	conflictlint(t, only, "-baseline=accepted").want(exitClean, "", "1 stale baseline entry")

	drivertest.Write(t, "bad/bad.go", "package bad\nvar _ = nothing")
	conflictlint(t, only, "-write-baseline=accepted").want(exitTrouble, "ctl/ctl.go", "accepted was not written")
	if drivertest.Read(t, "accepted") != written {
		t.Error("a run with errors changed the baseline")
	}
}

func TestFix(t *testing.T) {
	drivertest.Enter(t, project)
	before := drivertest.Read(t, "ctl/ctl.go")
	conflictlint(t, only, "-diff").want(exitFindings, "-\tstatus.Publish(r.c, w)\n-\treturn nil\n+\treturn status.Publish(r.c, w)\n")
	if drivertest.Read(t, "ctl/ctl.go") != before {
		t.Fatal("-diff changed the file")
	}

	crlf := strings.NewReplacer("\n", "\r\n")
	drivertest.Write(t, "ctl/ctl.go", crlf.Replace(before))
	conflictlint(t, only, "-fix").want(exitClean, "", "fixed ctl/ctl.go", "no findings")
	want := crlf.Replace(strings.Replace(before, "status.Publish(r.c, w)\n\treturn nil", "return status.Publish(r.c, w)", 1))
	if got := drivertest.Read(t, "ctl/ctl.go"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
