package analyzers_test

import (
	"path/filepath"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/snippet"
)

const desiredDeployment = snippet.DesiredDeployment

// writePackage makes a package of declarations, in a folder of the module at root. They may use "inner",
// the subfolder of that name.
func writePackage(t *testing.T, root, dir, decls string) {
	t.Helper()
	if err := snippet.Write(filepath.Join(root, dir, "p.go"), decls, map[string]string{"inner": fixtureModule + "/" + dir + "/inner"}); err != nil {
		t.Fatal(err)
	}
}
