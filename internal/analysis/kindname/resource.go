package kindname

import (
	"maps"
	"slices"
	"strings"
)

// Any stands for a group or a resource that is not known.
const Any = "*"

// Resource is how the API server knows a kind.
type Resource struct {
	Group  string `json:"group"`    // empty for the core group
	Plural string `json:"resource"` // "deployments"
}

// Unknown is the resource of a kind of which nothing is known.
var Unknown = Resource{Any, Any}

// IsKnown reports whether both the group and the resource are.
func (r Resource) IsKnown() bool { return r.Group != Any && r.Plural != Any }

// MayBe reports whether two resources are the same, for all that is known of them.
func (r Resource) MayBe(other Resource) bool {
	fits := func(a, b string) bool { return a == b || a == Any || b == Any }
	return fits(r.Group, other.Group) && fits(r.Plural, other.Plural)
}

// String spells the resource as kubectl and the server's errors do: "deployments.apps".
func (r Resource) String() string {
	if r.Group == "" || r.Group == Any {
		return r.Plural
	}
	return r.Plural + "." + r.Group
}

// Plural returns the resource that a kind has by convention.
func Plural(kind string) string {
	name := strings.ToLower(kind)
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	}
	switch {
	case endsIn("ss", "us", "as", "dns", "x", "ch", "sh"):
		return name + "es"
	case endsIn("s"): // a plural already, as Endpoints is
		return name
	case endsIn("y") && !endsIn("ay", "ey", "oy", "uy"):
		return strings.TrimSuffix(name, "y") + "ies"
	}
	return name + "s"
}

// IsSpelt reports whether kubectl takes a name for the resource of a kind, which is "import/path.Kind": the plural, the
// singular or a short name, in any letter case, perhaps with a version, and with as much of the group as is wanted.
func (r Resource) IsSpelt(name, kind string, shortNames []string) bool {
	word, group, _ := strings.Cut(strings.ToLower(name), ".")
	own := Spellings(kind)[0]
	isNamed := word == r.Plural || strings.EqualFold(word, own) || slices.Contains(shortNames, word) || builtInShortNames[word] == r
	if _, rest, _ := strings.Cut(group, "."); IsVersion(strings.TrimSuffix(group, "."+rest)) {
		group = rest
	}
	return word != "" && isNamed && (group == "" || r.Group == Any || strings.HasPrefix(r.Group+".", group+"."))
}

// Common returns the built-in resource that a name stands for, if it is one of those that have a short name, or a Secret or a Job.
func Common(name string) []Resource {
	word, _, _ := strings.Cut(name, ".")
	for _, r := range append(slices.Collect(maps.Values(builtInShortNames)), Resource{"", "secrets"}, Resource{"batch", "jobs"}) {
		if r.IsSpelt(name, "", nil) || Plural(word) == r.Plural && r.IsSpelt(name, word, nil) {
			return []Resource{r}
		}
	}
	return nil
}

// IsVersion reports whether a word is an API version, such as "v1" or "v2beta1".
func IsVersion(word string) bool {
	return len(word) > 1 && word[0] == 'v' && '0' <= word[1] && word[1] <= '9' && !strings.Contains(word, ".")
}

// builtInShortNames lists what "kubectl api-resources" does.
var builtInShortNames = map[string]Resource{
	"cm": {"", "configmaps"}, "ep": {"", "endpoints"}, "ev": {"", "events"}, "limits": {"", "limitranges"}, "no": {"", "nodes"},
	"ns": {"", "namespaces"}, "po": {"", "pods"}, "pv": {"", "persistentvolumes"}, "pvc": {"", "persistentvolumeclaims"},
	"quota": {"", "resourcequotas"}, "rc": {"", "replicationcontrollers"}, "sa": {"", "serviceaccounts"}, "svc": {"", "services"},

	"deploy": {"apps", "deployments"}, "ds": {"apps", "daemonsets"}, "rs": {"apps", "replicasets"}, "sts": {"apps", "statefulsets"},

	"cj":     {"batch", "cronjobs"},
	"crd":    {"apiextensions.k8s.io", "customresourcedefinitions"},
	"crds":   {"apiextensions.k8s.io", "customresourcedefinitions"},
	"csr":    {"certificates.k8s.io", "certificatesigningrequests"},
	"hpa":    {"autoscaling", "horizontalpodautoscalers"},
	"ing":    {"networking.k8s.io", "ingresses"},
	"netpol": {"networking.k8s.io", "networkpolicies"},
	"pc":     {"scheduling.k8s.io", "priorityclasses"},
	"pdb":    {"policy", "poddisruptionbudgets"},
	"sc":     {"storage.k8s.io", "storageclasses"},
}
