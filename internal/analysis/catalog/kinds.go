package catalog

import (
	"slices"
	"strings"
)

// A kind is written "import/path.Kind". The tables of built-in kinds go by the last part, so they serve every version.

const openShiftAPI = "github.com/openshift/api/"

// CanonicalName returns a kind or an import path as it was spelled before v0.38 moved the types of
// CustomResourceDefinition to a module of their own. Baselines and the kinds of unstructured objects use that spelling.
func CanonicalName(name string) string {
	if rest, isMoved := strings.CutPrefix(name, "k8s.io/apiextensions-api/"); isMoved {
		return "k8s.io/apiextensions-apiserver/" + rest
	}
	return name
}

// BuiltIn reports whether the API server itself serves a kind.
func BuiltIn(kind string) bool {
	return hasPrefix(CanonicalName(kind), "k8s.io/api/", "k8s.io/kubernetes/pkg/apis/", "k8s.io/apiextensions-apiserver/", "k8s.io/kube-aggregator/")
}

// IsCustom reports whether a kind is taken to be a custom resource: it is known, and neither the API server
// nor an aggregated server of OpenShift serves it.
func IsCustom(kind string) bool {
	return kind != "" && !BuiltIn(kind) && !strings.HasPrefix(kind, openShiftAPI)
}

// StoresStatusWithSpec reports whether a kind has no status subresource, though its generated client has an UpdateStatus.
func StoresStatusWithSpec(kind string) bool { return kind == openShiftAPI+"config/v1.Network" }

// tableName returns the name by which the tables of defaults and injections list a kind, or "" for a custom one.
func tableName(kind string) string {
	if BuiltIn(kind) || strings.HasPrefix(kind, openShiftAPI+"route/") {
		return Short(kind)
	}
	return ""
}

func isOneOf(kind string, names ...string) bool {
	return BuiltIn(kind) && slices.Contains(names, Short(kind))
}

// IsReview reports whether creating the kind only asks the server a question.
func IsReview(kind string) bool {
	served := BuiltIn(kind) || strings.HasPrefix(kind, openShiftAPI) || strings.Contains(kind, "/authorization/")
	return served && strings.HasSuffix(kind, "Review") || isOneOf(kind, "TokenRequest")
}

// IsEvent reports whether the kind is an Event.
func IsEvent(kind string) bool { return isOneOf(kind, "Event") }

// IsTransient reports whether objects of the kind are meant to be made anew each time: the server does not store them,
// or the platform prunes them. A custom resource stays, whatever it is called.
func IsTransient(kind string) bool {
	if strings.HasPrefix(kind, openShiftAPI) && slices.Contains(openShiftActions, Short(kind)) {
		return true
	}
	isStored := strings.HasPrefix(kind, "k8s.io/api/lifecycle/") // its Eviction is an object, unlike that of policy
	return IsReview(kind) || isOneOf(kind, actions...) && !isStored || isOneOf(kind, pruned...)
}

var (
	// Creating one of these sets something going, and stores no object of the kind.
	actions          = []string{"Binding", "Eviction"}
	openShiftActions = []string{"BuildRequest", "DeploymentRequest", "ImageStreamImport", "ImageStreamMapping", "ProjectRequest"}
	// The platform deletes these after a while.
	pruned = []string{"Event", "CertificateSigningRequest", "PodCertificateRequest", "ResourcePoolStatusRequest"}
)

// IsWorkload reports whether a parent controller may compare the kind's spec with a template of its own.
func IsWorkload(kind string) bool {
	return isOneOf(kind, "ReplicaSet", "ReplicationController", "Job", "Deployment", "StatefulSet", "DaemonSet")
}

// RunsPods reports whether deleting an object of the kind stops pods.
func RunsPods(kind string) bool { return IsWorkload(kind) || isOneOf(kind, "Pod") }

// IsNamespaced reports whether a kind is one of the common built-in ones that live in a namespace.
func IsNamespaced(kind string) bool {
	return RunsPods(kind) || isOneOf(kind, "Service", "Endpoints", "EndpointSlice", "Ingress", "NetworkPolicy", "ConfigMap", "Secret",
		"ServiceAccount", "Role", "RoleBinding", "PersistentVolumeClaim", "CronJob", "PodDisruptionBudget", "Lease")
}

// within reports whether a path is one of some fields or lies below one.
func within(path string, fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return strings.HasPrefix(path+".", field+".") })
}
