// Package catalog holds what conflictlint knows about libraries, as tables.
package catalog

import (
	"slices"
	"strings"
)

// covered lists the libraries that the tables describe whole, so that their bodies are never read.
var covered = []string{
	"k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", "k8s.io/apiserver", "k8s.io/apiextensions-api", "k8s.io/apiextensions-apiserver",
	"k8s.io/kube-aggregator", "k8s.io/kube-openapi", "k8s.io/component-base", "k8s.io/cli-runtime", "k8s.io/kubectl",
	"k8s.io/klog", "k8s.io/utils", "k8s.io/metrics", "k8s.io/code-generator",
	"sigs.k8s.io/controller-runtime",
	"github.com/openshift/client-go",
	"github.com/openshift/library-go/pkg/controller/factory",
	"github.com/openshift/library-go/pkg/operator/events",
	"github.com/openshift/library-go/pkg/operator/resource/resourceapply",
	"knative.dev/pkg/controller", "knative.dev/pkg/injection", "knative.dev/pkg/client",
}

// kubernetes lists the libraries whose import marks a package as dealing with the API.
var kubernetes = []string{"k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", "sigs.k8s.io/controller-runtime", libraryGo + "controller/factory"}

// Summarised reports whether a package outside the standard library has its function bodies read.
// Every driver follows this rule. Own packages have no module version and lie outside vendor.
func Summarised(path string, own bool, imports []string) bool {
	if own {
		return true
	}
	return !Under(path, covered) && slices.ContainsFunc(imports, func(p string) bool { return Under(p, kubernetes) })
}

// Under reports whether an import path is one of the roots or lies below one.
func Under(path string, roots []string) bool {
	path = Unvendor(path)
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(path, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// Unvendor strips the prefix that a GOPATH tree gives to vendored packages.
func Unvendor(path string) string {
	if i := strings.LastIndex(path, "/vendor/"); i >= 0 {
		return path[i+len("/vendor/"):]
	}
	return strings.TrimPrefix(path, "vendor/")
}

// changing lists words in the names of library functions that may change their arguments.
var changing = []string{"Set", "Add", "Remove", "Delete", "Into", "Convert", "Decode", "Default", "Merge", "Apply", "Patch", "Update", "Unmarshal", "From", "Do", "ValueOf"}

// OnlyReads reports whether a function with no row of its own leaves its arguments as they are.
func OnlyReads(pkg, name string) bool {
	return Under(pkg, covered) && !slices.ContainsFunc(changing, func(word string) bool { return strings.Contains(name, word) })
}
