package catalog

import (
	"go/build"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestStandardPackages fails when standardPackages and the standard library of the running toolchain differ.
func TestStandardPackages(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "std")
	list.Stderr = os.Stderr
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(string(output))
	if !slices.Contains(packages, "fmt") {
		t.Fatalf("go list std does not list fmt: %q", output)
	}
	for _, pkg := range packages {
		isImportable := !strings.HasPrefix(pkg, "vendor/") && !slices.Contains(strings.Split(pkg, "/"), "internal")
		if isImportable && classByPackage[pkg] == unclassified {
			t.Errorf("%s is not classified; add it to standardPackages, with rows for the functions that differ from its class", pkg)
		}
	}
	for class, paths := range standardPackages {
		for pkg := range strings.FieldsSeq(paths) {
			if classByPackage[pkg] != class {
				t.Errorf("%s has two classes", pkg)
			}
			// go list omits the packages that the platform or CGO_ENABLED excludes.
			if _, err := os.Stat(filepath.Join(build.Default.GOROOT, "src", pkg)); err != nil {
				t.Errorf("%s is classified, but is not in the standard library: %v", pkg, err)
			}
		}
	}
}

func TestClassifyByImportPath(t *testing.T) {
	for _, test := range []struct {
		pkg, name string
		expected  Role
	}{
		{"uuid", "NewV7", Random},
		{"uuid", "MustParse", Pure},
		{"math/rand/v2", "IntN", Random},
		{"crypto/ecdsa", "GenerateKey", Random},
		{"crypto/ecdsa", "Verify", Pure},
		{"os", "ReadFile", Unknown},
		{"os", "Getenv", Pure},
		{"net", "LookupHost", Unknown},
		{"net", "ParseCIDR", Pure},
		{"flag", "BoolVar", Unknown},
		{"log/slog", "Info", Log},
		{"log", "Fatalf", Exit},
		{"future", "New", Unknown},

		// A major version has the rows of its module only if newestMajors covers it.
		{"encoding/json/v2", "MarshalWrite", Feed},
		{"encoding/json/v3", "Valid", Unknown},
		{"github.com/cenkalti/backoff/v7", "Retry", Retry},
		{"github.com/cenkalti/backoff/v8", "Retry", Unknown},
		{"github.com/cenkalti/backoff/v10", "Retry", Unknown},
		{"github.com/crossplane/crossplane-runtime/v2/pkg/errors", "Wrap", Wrap},
		{"github.com/crossplane/crossplane-runtime/v3/pkg/errors", "Wrap", Unknown},
		{"github.com/samber/lo/v2", "Keys", Unknown},
	} {
		root, _, _ := strings.Cut(test.pkg, "/")
		fn := Func{Pkg: test.pkg, Name: test.name, Sig: types.NewSignatureType(nil, nil, nil, nil, nil, false), Std: !strings.Contains(root, ".")}
		if role := Classify(fn).Role; role != test.expected {
			t.Errorf("%s.%s has role %d, expected %d", test.pkg, test.name, role, test.expected)
		}
	}
}
