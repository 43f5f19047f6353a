//go:build e2e

package output

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// The OASIS schema comes from gosec, which golangci-lint's module requires.
func TestSARIFSchema(t *testing.T) {
	listing, err := exec.Command("go", "mod", "download", "-C", "../../tools/golangci-lint", "-json", "github.com/securego/gosec/v2").Output()
	drivertest.Must(t, err)
	var module struct{ Dir string }
	drivertest.Must(t, json.Unmarshal(listing, &module))
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(module.Dir, "report", "sarif", "testdata", "sarif-schema-2.1.0.json"))
	drivertest.Must(t, err)

	validate := func(text string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		drivertest.Must(t, err)
		return schema.Validate(document)
	}
	r := sample(t)
	r.Findings[0].Fix = &report.Fix{Message: "Return it", Edits: []report.Edit{{File: r.Findings[0].Pos.File, Start: 1, End: 2}}}
	full := render(t, "sarif", r)
	drivertest.Must(t, validate(full))
	drivertest.Must(t, validate(render(t, "sarif", &Report{Outcome: new(driver.Outcome)})))
	if validate(strings.Replace(full, `"startLine"`, `"firstLine"`, 1)) == nil {
		t.Error("the schema accepts anything")
	}
}
