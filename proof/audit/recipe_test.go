package audit

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/linter"
)

// logWrites makes the API server keep an audit log. Call it before env.Start.
func logWrites(env *envtest.Environment, policyFile, logFile string) {
	env.ControlPlane.GetAPIServer().Configure().
		Set("audit-policy-file", policyFile).
		Set("audit-log-path", logFile)
}

var policy = filepath.Join(linter.Root(), "../examples/audit-policy.yaml")

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	cluster.Must(t, err)
	return string(text)
}

// TestRecipe shows that the manual gives the code and the policy with which TestLogs starts its server.
func TestRecipe(t *testing.T) {
	manual := read(t, filepath.Join(linter.Root(), "../docs/audit.md"))
	code := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(manual)
	if code == nil || !strings.Contains(read(t, "recipe_test.go"), code[1]) {
		t.Errorf("the manual's code is not that of logWrites: %q", code)
	}
	if !strings.Contains(manual, "(../examples/"+filepath.Base(policy)+")") {
		t.Error("the manual does not link to the policy")
	}
}
