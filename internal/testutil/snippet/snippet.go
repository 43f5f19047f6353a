// Package snippet turns pieces of Go code into whole files, for tests: the examples in the checks' explanations, and
// generated programs.
package snippet

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Fixtures is the path of the module in testdata/src, which has the kind Widget.
const Fixtures = "example.com/fixtures"

// importPaths says which package a snippet means by a name.
var importPaths = map[string]string{
	"context": "context", "errors": "errors", "fmt": "fmt", "maps": "maps", "slices": "slices", "time": "time",
	"iter": "iter", "strconv": "strconv", "bytes": "bytes", "sha256": "crypto/sha256", "json": "encoding/json", "rand": "math/rand", "reflect": "reflect", "sort": "sort", "strings": "strings", "sync": "sync",

	"admission":      "sigs.k8s.io/controller-runtime/pkg/webhook/admission",
	"apierrors":      "k8s.io/apimachinery/pkg/api/errors",
	"appsv1":         "k8s.io/api/apps/v1",
	"batchv1":        "k8s.io/api/batch/v1",
	"builder":        "sigs.k8s.io/controller-runtime/pkg/builder",
	"cache":          "k8s.io/client-go/tools/cache",
	"client":         "sigs.k8s.io/controller-runtime/pkg/client",
	"clientset":      Fixtures + "/clientset",
	"controller":     "sigs.k8s.io/controller-runtime/pkg/controller",
	"controllerutil": "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil",
	"corev1":         "k8s.io/api/core/v1",
	"corev1ac":       "k8s.io/client-go/applyconfigurations/core/v1",
	"ctrl":           "sigs.k8s.io/controller-runtime",
	"equality":       "k8s.io/apimachinery/pkg/api/equality",
	"event":          "sigs.k8s.io/controller-runtime/pkg/event",
	"gomega":         "github.com/onsi/gomega",
	"handler":        "sigs.k8s.io/controller-runtime/pkg/handler",
	"klog":           "k8s.io/klog/v2",
	"labels":         "k8s.io/apimachinery/pkg/labels",
	"meta":           "k8s.io/apimachinery/pkg/api/meta",
	"metav1":         "k8s.io/apimachinery/pkg/apis/meta/v1",
	"predicate":      "sigs.k8s.io/controller-runtime/pkg/predicate",
	"ptr":            "k8s.io/utils/ptr",
	"reconcile":      "sigs.k8s.io/controller-runtime/pkg/reconcile",
	"record":         "k8s.io/client-go/tools/record",
	"retry":          "k8s.io/client-go/util/retry",
	"runtime":        "k8s.io/apimachinery/pkg/runtime",
	"sets":           "k8s.io/apimachinery/pkg/util/sets",
	"source":         "sigs.k8s.io/controller-runtime/pkg/source",
	"types":          "k8s.io/apimachinery/pkg/types",
	"unstructured":   "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured",
	"utilerrors":     "k8s.io/apimachinery/pkg/util/errors",
	"utilruntime":    "k8s.io/apimachinery/pkg/util/runtime",
	"v1":             Fixtures + "/api/v1",
	"wait":           "k8s.io/apimachinery/pkg/util/wait",
	"workqueue":      "k8s.io/client-go/util/workqueue",
}

// Write makes a file of package p, and its folder, from declarations. It adds the imports that they need:
// those in importPaths, and those in more.
func Write(name, decls string, more map[string]string) error {
	file, err := parser.ParseFile(token.NewFileSet(), name, "package p\n"+decls, parser.SkipObjectResolution)
	if err != nil {
		return fmt.Errorf("%w\n%s", err, decls)
	}
	paths := maps.Clone(importPaths)
	maps.Copy(paths, more)
	imports := map[string]bool{}
	for n := range ast.Preorder(file) {
		if sel, ok := n.(*ast.SelectorExpr); ok {
			if id, ok := sel.X.(*ast.Ident); ok && paths[id.Name] != "" {
				imports[fmt.Sprintf("%s %q\n", id.Name, paths[id.Name])] = true
			}
		}
	}
	text, err := format.Source(fmt.Appendf(nil, "package p\nimport (\n%s)\n%s", strings.Join(slices.Sorted(maps.Keys(imports)), ""), decls))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, text, 0o666)
}
