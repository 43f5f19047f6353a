package config

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/conflictlint/conflictlint/internal/lint/check"
)

func TestSchemaAgreesWithParser(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../../conflictlint.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	valid := map[string]bool{
		full(t): true, "": true, "checks:": true, "exclude: hack": true, "baseline: b": true,
		"chekcs: {}": false, "checks: {plain: note}": false, "checks: {all: warn}": false, "fail-on: off": false,
		"rules: [{paths: [a]}]": false, "rules: [{checks: {all: note}}]": false, "exclude: [/a]": false,
		"shared-kinds: [pod, apps/v1.deployment]": true, "shared-kinds: [apps/v1]": false, "helpers: {writes: ['(*T).M']}": false, "version: 2": false,
	}
	for _, c := range check.All() {
		valid["checks: {"+c.Name+": off, "+c.Analyzer+": note}"] = true
	}
	manual, err := os.ReadFile("../../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range regexp.MustCompile("(?s)```yaml(.*?)```").FindAllStringSubmatch(string(manual), -1) {
		valid[strings.TrimSpace(m[1])] = true
	}
	for text, want := range valid {
		var doc any
		if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(doc); (err == nil) != want {
			t.Errorf("%q: the schema says %v", text, err)
		}
		if _, err := parseFile(FileName, []byte(text)); (err == nil) != want {
			t.Errorf("%q: the parser says %v", text, err)
		}
	}
}
