package catalog

import (
	"go/ast"
	"maps"
	"slices"
	"strings"
	"testing"
)

// clients lists the packages through which controllers reach the server, or change an object on its way there.
var clients = []string{
	runtimeGo, crClient, runtimeGo + "/pkg/controller/controllerutil",
	libraryGo + "operator/resource/resourceapply", libraryGo + "operator/v1helpers",
	clusterAPI + "patch", clusterAPI + "conditions",
	"github.com/fluxcd/pkg/runtime/patch", "github.com/fluxcd/pkg/runtime/conditions",
	crossplane + "pkg/resource",
	"github.com/rancher/wrangler/pkg/apply", "github.com/rancher/wrangler/pkg/generic",
	"github.com/cisco-open/k8s-objectmatcher/patch",
}

func isClient(pkg string) bool { return slices.Contains(clients, pkg) || isTypedClient(pkg) }

// isTypedClient reports whether a package's methods are known by typedVerbs.
func isTypedClient(pkg string) bool {
	return strings.HasPrefix(pkg, clientGo+"kubernetes/typed/") && !strings.HasSuffix(pkg, "/fake") ||
		slices.Contains([]string{clientGo + "dynamic", clientGo + "gentype", clientGo + "metadata"}, pkg)
}

// leftOut lists the functions that may send a request and have no row on purpose.
var leftOut = []struct{ pkg, names, why string }{
	{runtimeGo, "NewWebhookManagedBy", namesKind},
	{crClient, "WithWatch.Watch", namesKind},
	{"k8s.io/client-go", "*.Watch", asksOnly},
	{clientGo + "kubernetes/typed/authentication", "*.CreateContext", asksOnly},
	{clientGo + "kubernetes/typed/authorization", "*.CreateContext", asksOnly},
	{clientGo + "kubernetes/typed/core", "*.CreateToken *.GetLogs *.Search*", asksOnly},
	{clientGo + "kubernetes/typed/extensions", "*.Rollback", "no server has served it since 1.16"},
	{libraryGo + "operator/resource/resourceapply", "JSONPatch* ResourceCache.*", "it leaves the object as it is, and sends nothing"},
	{libraryGo + "operator/resource/resourceapply", "AddCredentialsRequestHash", "its name says that it may change the object, which is all that matters"},
	{libraryGo + "operator/v1helpers", "Canonicalize* Compare* Inject* IsUpdatingTooLong NewFake* ToStaticPodOperator", bodyIsRead},
	{clusterAPI + "conditions", "Get* Has Is* New* Unstructured* Patch.Apply", bodyIsRead},
	{"github.com/fluxcd/pkg/runtime/conditions", "Get* Has* Is* NewPatch Unstructured* Patch.Apply", bodyIsRead},
	{"github.com/fluxcd/pkg/runtime/patch", "ToUnstructured", bodyIsRead},
	{crossplane + "pkg/resource", "ApplyFn.Apply FinalizerFns.* *Referencer.Set* AsProtobufStruct GetKind MustGetKind", bodyIsRead},
	{"github.com/rancher/wrangler/pkg/apply", "Apply.DryRun Apply.FindOwner Apply.WithOwner Get*", bodyIsRead},
	{"github.com/rancher/wrangler/pkg/generic", "ConfigureApplyForObject", bodyIsRead},
}

const (
	namesKind  = "the object only names a kind"
	asksOnly   = "it stores nothing"
	bodyIsRead = "its source is read"
)

// TestCoverage fails on an exported function of a client that may send a request, has no row, and is not left out on purpose.
func TestCoverage(t *testing.T) {
	missing, used := map[string]bool{}, map[string]bool{}
	for _, lib := range releases(t) {
		for pkg, declared := range lib.packages {
			for _, d := range declared {
				if !isClient(pkg) || !ast.IsExported(d.name) || !maySendRequest(pkg, d) || isCatalogued(pkg, d.name) {
					continue
				}
				if pattern := leftOutBy(pkg, d.name); pattern != "" {
					used[pattern] = true
				} else {
					missing[pkg+" "+d.name] = true
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		t.Errorf("%s may send a request and has no row; add one, or say in leftOut why not", name)
	}
	for _, entry := range leftOut {
		for pattern := range strings.FieldsSeq(entry.names) {
			if !used[entry.pkg+" "+pattern] {
				t.Errorf("%s %s is left out, but names nothing that lacks a row", entry.pkg, pattern)
			}
		}
	}
}

// maySendRequest reports whether d takes an object or, in a package whose source is never read, a context. The latter
// identifies the verbs that name their object by a string, such as Delete.
func maySendRequest(pkg string, d declaration) bool {
	return takesObject(d) || d.takesContext && Under(pkg, covered)
}

func isCatalogued(pkg, name string) bool {
	_, pattern := findRow(pkg, name)
	_, isVerb := typedVerbs[Short(name)]
	byShape := isTypedClient(pkg) || pkg == "github.com/rancher/wrangler/pkg/generic"
	return pattern != "" || byShape && isVerb && strings.Contains(name, ".")
}

// leftOutBy returns the package and pattern in leftOut that cover a function, or "".
func leftOutBy(pkg, name string) string {
	for _, entry := range leftOut {
		for pattern := range strings.FieldsSeq(entry.names) {
			if Under(pkg, []string{entry.pkg}) && matches(pattern, name) {
				return entry.pkg + " " + pattern
			}
		}
	}
	return ""
}

// objectTypes lists the names that the clients give to an object of any kind.
var objectTypes = []string{"Object", "ObjectList", "Unstructured", "PartialObjectMetadata", "Getter", "Setter", "T"}

// takesObject goes by the spelling of the parameters: an interface for objects, an apply configuration, or a pointer into an API package.
func takesObject(d declaration) bool {
	return slices.ContainsFunc(d.params, func(param ast.Expr) bool {
		if name := baseName(param); slices.Contains(objectTypes, name) || strings.HasSuffix(name, applyConfig) {
			return true
		}
		pointer, ok := param.(*ast.StarExpr)
		if !ok {
			return false
		}
		typ, ok := pointer.X.(*ast.SelectorExpr)
		if !ok {
			return false
		}
		from := d.imports[baseName(typ.X)]
		return BuiltIn(from) || strings.HasPrefix(from, openShiftAPI)
	})
}
