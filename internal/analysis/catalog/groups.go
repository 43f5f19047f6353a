package catalog

import (
	"cmp"
	"slices"
	"strings"
)

// The ways in which code names a kind that has no Go type at hand.
var (
	KindSetters    = Names{unstructured + ".SetKind", unstructured + ".SetAPIVersion", "*.SetGroupVersionKind"}
	KindConverters = Names{machinery + "runtime.Scheme.Convert"} // the second argument gets the kind of the first
	ListVisitors   = Names{machinery + "api/meta.EachListItem*"} // they hand their function a pointer to each item
	SchemeMakers   = Names{machinery + "runtime.Scheme.New"}
	BlankMakers    = Names{machinery + "runtime.Scheme.New", "reflect.Value.Interface"}
	KindTellers    = Names{"*.GetObjectKind", "*.GroupVersionKind", "*.GVKForObject"}
	TypeTellers    = Names{"reflect.New", "reflect.TypeOf", "reflect.ValueOf", "reflect.Indirect", "*.Elem", "reflect.Value.Type"}
	KindAccessors  = Names{"*.GetObjectKind"}
	GroupCompleter = Names{machinery + "runtime/schema.GroupVersion.WithKind", machinery + "runtime/schema.GroupVersion.WithResource"}
	ResourcePicker = Names{clientGo + "dynamic.*", clientGo + "metadata.*"} // their method Resource
)

// The fields and methods that go with them.
const (
	ResourceMethod = "Resource"
	GroupField     = ".Group"
	VersionField   = ".Version"
	ResourceField  = ".Resource"
	KindNameField  = ".Kind"
	APIField       = ".APIVersion"
	KindKey        = "kind"
	APIKey         = "apiVersion"
)

// builtInGroups lists the groups whose types lie in k8s.io/api, under the first word of the group's name.
var builtInGroups = []string{
	"", "apps", "autoscaling", "batch", "policy", "admissionregistration.k8s.io", "certificates.k8s.io", "coordination.k8s.io", "discovery.k8s.io",
	"events.k8s.io", "flowcontrol.apiserver.k8s.io", "lifecycle.k8s.io", "networking.k8s.io", "node.k8s.io", "rbac.authorization.k8s.io", "resource.k8s.io",
	"scheduling.k8s.io", "storage.k8s.io", "storagemigration.k8s.io",
}

var extensionGroups = map[string]string{
	"apiextensions.k8s.io":   "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions",
	"apiregistration.k8s.io": "k8s.io/kube-aggregator/pkg/apis/apiregistration",
}

// PackageOfGroup returns the import path of the types of an apiVersion such as "apps/v1".
// For a group that is not built in, the apiVersion stands in for it.
func PackageOfGroup(apiVersion string) string {
	group, version, hasGroup := strings.Cut(apiVersion, "/")
	if !hasGroup {
		group, version = "", group
	}
	if slices.Contains(builtInGroups, group) {
		word, _, _ := strings.Cut(group, ".")
		return "k8s.io/api/" + cmp.Or(word, "core") + "/" + version
	}
	return cmp.Or(extensionGroups[group], group) + "/" + version
}

// KindNamed returns the kind that a package has under a kind's name or a resource's. A custom resource keeps its plural.
func KindNamed(pkg, name string) string {
	pkg = CanonicalName(pkg)
	if BuiltIn(pkg + "." + name) {
		for kind := range updates {
			lower := strings.ToLower(kind)
			if slices.Contains([]string{lower, lower + "s", lower + "es", strings.TrimSuffix(lower, "y") + "ies"}, name) {
				return pkg + "." + kind
			}
		}
	}
	return pkg + "." + name
}
