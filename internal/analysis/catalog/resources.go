package catalog

import (
	"path"
	"slices"
	"strings"
)

// DelayedRequeues are the calls that ask for another pass after the delay in their last argument.
var DelayedRequeues = Names{"*After"}

// GroupVersionVariables are the variables in which a package of API types names its group.
var GroupVersionVariables = Names{"GroupVersion", "SchemeGroupVersion", "SchemeGroupVersionV*"}

// IsPlaceholder reports whether a kind stands for whichever resource a library's client hides, and is none itself.
func IsPlaceholder(kind string) bool { return kind == operatorKind }

// GroupOfPackage is the inverse of PackageOfGroup, less the version.
func GroupOfPackage(pkg string) string {
	dir, version := path.Split(pkg)
	for group := range extensionGroups {
		if PackageOfGroup(group+"/"+version) == pkg {
			return group
		}
	}
	if i := slices.IndexFunc(builtInGroups, func(group string) bool { return PackageOfGroup(group+"/"+version) == pkg }); i >= 0 {
		return builtInGroups[i]
	}
	return strings.TrimSuffix(dir, "/")
}
