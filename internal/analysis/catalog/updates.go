package catalog

import (
	"path"
	"slices"
	"strings"
)

// updateRules says how the server treats an update of one kind. `make proof` holds the table against a real server.
type updateRules struct {
	needsVersion bool     // an Update with no resourceVersion is refused; otherwise it overwrites
	generation   []string // the fields whose change raises the generation
	statusDrops  []string // the metadata that a status write does not store

	generationSince int      // the minor version of Kubernetes from which generation applies; zero if it does in 1.34
	overwritesIn    []string // the API versions to which needsVersion does not apply
}

var (
	spec        = []string{".Spec"}
	allMetadata = []string{Meta}

	customResource = updateRules{generation: spec, statusDrops: allMetadata}
	unlistedKind   = updateRules{generation: spec} // as most built-in kinds are
)

var updates = map[string]updateRules{
	// core
	"ConfigMap":             {},
	"Endpoints":             {},
	"Event":                 {},
	"LimitRange":            {},
	"Namespace":             {},
	"Node":                  {},
	"PersistentVolume":      {},
	"PersistentVolumeClaim": {},
	"Pod":                   {generation: spec, statusDrops: []string{OwnerReferences}},
	"PodTemplate":           {generation: []string{".Template"}},
	"ReplicationController": {generation: spec},
	"ResourceQuota":         {},
	"Secret":                {},
	"Service":               {},
	"ServiceAccount":        {},

	// apps, batch, autoscaling and policy
	"ControllerRevision":      {},
	"CronJob":                 {generation: spec},
	"DaemonSet":               {generation: spec},
	"Deployment":              {generation: []string{".Spec", Annotations}, statusDrops: []string{Labels}},
	"HorizontalPodAutoscaler": {generation: spec, generationSince: 37},
	"Job":                     {generation: spec},
	"PodDisruptionBudget":     {needsVersion: true, generation: spec},
	"ReplicaSet":              {generation: spec},
	"StatefulSet":             {generation: spec},

	// networking and discovery
	"EndpointSlice": {generation: []string{".Endpoints", ".Ports", Labels}},
	"IPAddress":     {},
	"Ingress":       {generation: spec},
	"IngressClass":  {generation: spec},
	"NetworkPolicy": {generation: spec},
	"ServiceCIDR":   {statusDrops: allMetadata},

	// rbac and certificates
	"CertificateSigningRequest": {},
	"ClusterRole":               {},
	"ClusterRoleBinding":        {},
	"Role":                      {},
	"RoleBinding":               {},

	// storage
	"CSIDriver":             {needsVersion: true, generation: spec},
	"CSINode":               {needsVersion: true, statusDrops: allMetadata},
	"CSIStorageCapacity":    {needsVersion: true},
	"StorageClass":          {},
	"VolumeAttachment":      {needsVersion: true, statusDrops: allMetadata},
	"VolumeAttributesClass": {},

	// admission and extension
	"APIService":                       {needsVersion: true, statusDrops: allMetadata},
	"CustomResourceDefinition":         {needsVersion: true, generation: spec},
	"MutatingWebhookConfiguration":     {needsVersion: true, generation: []string{".Webhooks"}},
	"ValidatingAdmissionPolicy":        {needsVersion: true, generation: spec, statusDrops: allMetadata},
	"ValidatingAdmissionPolicyBinding": {needsVersion: true, generation: spec},
	"ValidatingWebhookConfiguration":   {needsVersion: true, generation: []string{".Webhooks"}},

	// coordination, scheduling, flow control and devices
	"DeviceClass":                {generation: spec},
	"FlowSchema":                 {generation: spec, statusDrops: allMetadata},
	"Lease":                      {needsVersion: true},
	"PriorityClass":              {},
	"PriorityLevelConfiguration": {generation: spec, statusDrops: allMetadata},
	"ResourceClaim":              {statusDrops: allMetadata},
	"ResourceClaimTemplate":      {},
	"ResourceSlice":              {generation: spec},
	"RuntimeClass":               {needsVersion: true},

	// Kubernetes 1.34 does not serve these by default, so they follow the source of 1.38 and are not measured.
	"ClusterTrustBundle":             {needsVersion: true, generation: spec},
	"CompositePodGroup":              {needsVersion: true, statusDrops: allMetadata},
	"DeviceTaintRule":                {needsVersion: true, overwritesIn: []string{"v1alpha3", "v1beta2"}, generation: spec, statusDrops: allMetadata},
	"Eviction":                       {needsVersion: true, generation: spec, statusDrops: allMetadata}, // of lifecycle.k8s.io
	"EvictionRequest":                {needsVersion: true, generation: spec, statusDrops: allMetadata},
	"LeaseCandidate":                 {needsVersion: true},
	"MutatingAdmissionPolicy":        {needsVersion: true, generation: spec},
	"MutatingAdmissionPolicyBinding": {needsVersion: true, generation: spec},
	"PodCertificateRequest":          {needsVersion: true, statusDrops: allMetadata},
	"PodGroup":                       {needsVersion: true, statusDrops: allMetadata},
	"ResourcePoolStatusRequest":      {needsVersion: true, statusDrops: allMetadata},
	"StorageVersion":                 {needsVersion: true, statusDrops: allMetadata},
	"StorageVersionMigration":        {needsVersion: true, statusDrops: allMetadata},
	"Workload":                       {needsVersion: true},
}

func rulesOf(kind string) updateRules {
	if !BuiltIn(kind) {
		return customResource
	}
	if rules, ok := updates[Short(kind)]; ok {
		return rules
	}
	return unlistedKind
}

// NeedsVersion reports whether the server refuses an Update of the kind that has no resourceVersion.
// Most built-in kinds accept one and overwrite; so may the aggregated APIs of OpenShift.
func NeedsVersion(kind string) bool {
	rules := rulesOf(kind)
	apiVersion, _, _ := strings.Cut(path.Base(kind), ".")
	return IsCustom(kind) || BuiltIn(kind) && rules.needsVersion && !slices.Contains(rules.overwritesIn, apiVersion)
}

// RaisesGeneration reports whether a write of the main resource raises the kind's generation when it changes a path.
func RaisesGeneration(kind, path string) bool { return within(path, rulesOf(kind).generation) }

// GenerationSince returns the minor version of Kubernetes from which RaisesGeneration holds for kind, or zero if it does in 1.34.
func GenerationSince(kind string) int { return rulesOf(kind).generationSince }

// StatusStores reports whether a status write of the kind also stores a path outside the status.
func StatusStores(kind, path string) bool {
	return within(path, allMetadata) && !within(path, rulesOf(kind).statusDrops)
}
