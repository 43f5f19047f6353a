package audit

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/linter"
	"github.com/conflictlint/conflictlint/proof/widgets"
)

// server is a cluster that keeps an audit log.
type server struct {
	*cluster.Cluster
	log string
}

func start(t *testing.T) *server {
	log := filepath.Join(t.TempDir(), "audit.log")
	prepare := func(env *envtest.Environment) { logWrites(env, policy, log) }
	return &server{cluster.Start(t, cluster.Options{Kinds: widgets.Kinds(), Prepare: prepare}), log}
}

// record plays a scene, and returns a file with what the server has logged meanwhile.
func (s *server) record(t *testing.T, scene func(*testing.T)) string {
	name, before := filepath.Join(t.TempDir(), "audit.log"), len(read(t, s.log))
	played := t.Run("scene", func(t *testing.T) {
		scene(t)
		cluster.Must(t, os.WriteFile(name, []byte(read(t, s.log)[before:]), 0o600))
	})
	if !played {
		t.FailNow()
	}
	return name
}

type fault struct {
	Type, Resource, Subresource string
	Fields                      []struct{ Path, Changes string }
	Leads                       []struct {
		File     string
		Line     int
		Findings []struct{ Check string }
	}
}

func (f fault) String() string {
	text := f.Type + " of " + strings.TrimSuffix(f.Resource+"/"+f.Subresource, "/")
	for _, field := range f.Fields {
		text += fmt.Sprintf(", %s by %s", field.Path, field.Changes)
	}
	return text
}

// audit runs the command on a log and the package in a folder. The thresholds are the defaults, except that no stall of
// the machine ends a run.
func audit(t *testing.T, log, dir string) []fault {
	t.Helper()
	cmd := linter.Command(dir, "audit", "-log", log, "-pause", cluster.Patience.String(), "-format=json", ".")
	cmd.Stderr = t.Output()
	out, _ := cmd.Output() // the status is checked below
	var report struct {
		Faults  []fault
		Summary struct{ Writes int }
	}
	cluster.Must(t, json.Unmarshal(out, &report))
	if status := cmd.ProcessState.ExitCode(); status != min(len(report.Faults), 1) || report.Summary.Writes == 0 {
		t.Fatalf("exit %d: %s", status, out)
	}
	return report.Faults
}

// wantSilence wants no fault in a log.
func wantSilence(t *testing.T, log, dir string) {
	t.Helper()
	if faults := audit(t, log, dir); len(faults) > 0 {
		t.Errorf("got %v, want no fault", faults)
	}
}

// wantFault wants a log's first fault to read as some text, and its best lead to be a line that has some code.
// It returns the checks that report that line.
func wantFault(t *testing.T, log, dir, text, code string) (checks []string) {
	t.Helper()
	faults := audit(t, log, dir)
	if len(faults) == 0 || faults[0].String() != text || len(faults[0].Leads) == 0 {
		t.Fatalf("got %q, want %q and a lead", faults, text)
	}
	lead := faults[0].Leads[0]
	if line := strings.Split(read(t, filepath.Join(dir, lead.File)), "\n")[lead.Line-1]; !strings.Contains(line, code) {
		t.Errorf("the best lead is %q, want %q", line, code)
	}
	for _, f := range lead.Findings {
		checks = append(checks, f.Check)
	}
	return checks
}
