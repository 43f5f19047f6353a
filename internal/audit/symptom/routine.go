package symptom

import (
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
)

const (
	status = "status"
	scale  = "scale"

	leaderAnnotation = "control-plane.alpha.kubernetes.io/leader"
)

var (
	nodes = kindname.Resource{Plural: "nodes"}

	// These are written again and again by design.
	heartbeats = []kindname.Resource{{Group: "coordination.k8s.io", Plural: "leases"}, {Plural: "events"}, {Group: "events.k8s.io", Plural: "events"}}
	// Older programs keep their leader's lock in one of these.
	locks = []kindname.Resource{{Plural: "configmaps"}, {Plural: "endpoints"}}
	// A controller of the platform makes one of these for each change of a template, and so never many in a row.
	revisions = []kindname.Resource{{Group: "apps", Plural: "replicasets"}, {Group: "apps", Plural: "controllerrevisions"}}
	// To create something in one of these groups only asks a question.
	reviewGroups = []string{"authentication.k8s.io", "authorization.k8s.io"}

	platformPrograms = []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "kube-proxy"}
	platformUsers    = []string{"system:apiserver", "system:kube-controller-manager", "system:kube-scheduler", "system:kube-proxy"}
	// The accounts in kube-system of those of the controller manager's controllers that write often.
	platformAccounts = []string{
		"attachdetach-controller", "cronjob-controller", "daemon-set-controller", "deployment-controller", "disruption-controller",
		"endpoint-controller", "endpointslice-controller", "endpointslicemirroring-controller", "generic-garbage-collector",
		"horizontal-pod-autoscaler", "job-controller", "namespace-controller", "node-controller", "persistent-volume-binder",
		"replicaset-controller", "replication-controller", "resourcequota-controller", "statefulset-controller",
	}
)

// isRoutine reports whether a request is no sign of anything, however often it comes.
func isRoutine(r *auditlog.Request) bool {
	storesObject := r.Subresource == "" || r.Subresource == status || r.Subresource == scale
	isReview := slices.Contains(reviewGroups, r.Group) || strings.HasSuffix(r.Group, ".openshift.io") && strings.HasSuffix(r.Plural, "reviews")
	return !storesObject || isReview || slices.Contains(heartbeats, r.Resource) || renewsLock(r)
}

func renewsLock(r *auditlog.Request) bool {
	if !slices.Contains(locks, r.Resource) {
		return false
	}
	isNamedAsLock := strings.Contains(r.Name, "leader") || strings.HasSuffix(r.Name, "-lock")
	return strings.HasSuffix(r.Agent, "/leader-election") || strings.Contains(r.Sent, leaderAnnotation) || r.Sent == "" && isNamedAsLock
}

// isPlatform reports whether a client is a part of Kubernetes, whose writes follow from those of others.
func isPlatform(c auditlog.Client) bool {
	account, isSystem := strings.CutPrefix(c.User, "system:serviceaccount:kube-system:")
	return slices.Contains(platformPrograms, c.Program()) || slices.Contains(platformUsers, c.User) ||
		strings.HasPrefix(c.User, "system:node:") || isSystem && slices.Contains(platformAccounts, account)
}
