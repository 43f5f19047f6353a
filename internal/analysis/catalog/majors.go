package catalog

import (
	"regexp"
	"strconv"
)

// newestMajors gives, by module path without its major version suffix, the newest major version that the module's rows
// describe. Any other suffix is part of the import path, as in encoding/json/v2, and such a package needs its own rows.
var newestMajors = map[string]int{
	"github.com/avast/retry-go":                5,
	"github.com/cenkalti/backoff":              7,
	"github.com/crossplane/crossplane-runtime": 2,
	"github.com/crossplane/crossplane/apis":    2,
	"github.com/gofrs/uuid":                    5,
	"github.com/onsi/ginkgo":                   2,
	"github.com/rancher/wrangler":              3,
	"go.yaml.in/yaml":                          3,
}

var majorVersion = regexp.MustCompile(`/v([2-9]|[1-9][0-9]+)(/|$)`)

// unversioned returns the key of pkg in the tables: its import path, without a major version that newestMajors covers.
func unversioned(pkg string) string {
	match := majorVersion.FindStringSubmatchIndex(pkg)
	if match == nil {
		return pkg
	}
	module, suffixEnd := pkg[:match[0]], match[3]
	if major, err := strconv.Atoi(pkg[match[2]:suffixEnd]); err != nil || major > newestMajors[module] {
		return pkg
	}
	return module + pkg[suffixEnd:]
}
