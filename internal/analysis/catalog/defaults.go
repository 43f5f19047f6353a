package catalog

import "slices"

// Default is a field that the server fills in when it is left out. `make proof` holds the table against a real server.
//
// In a path, ".[]" is any element of a list and ".*" a step through a pointer. A field below a list or a pointer is
// filled in only where that is present.
type Default struct {
	Path   string
	Number bool      // it holds a plain number or bool, whose zero DeepDerivative does not take for unset
	If     FieldTest // it is filled in only where this holds
	Unless FieldTest // the rare objects in which it is not
	Since  int       // the minor version of Kubernetes from which the server sets it; zero if 1.34 does
}

// FieldTest asks whether a field has one of some values, among which "" stands for unset. With no values it asks
// whether the field is set. A list in its path means the element that the Default is in.
type FieldTest struct {
	Path   string
	Values []string
}

var (
	probeDefaults = slices.Concat(
		numbers(".TimeoutSeconds", ".PeriodSeconds", ".SuccessThreshold", ".FailureThreshold"),
		below(".ProbeHandler", httpDefaults), always(".ProbeHandler.GRPC.*.Service"))
	httpDefaults      = always(".HTTPGet.*.Scheme", ".HTTPGet.*.Path")
	containerDefaults = slices.Concat(
		always(".TerminationMessagePath", ".TerminationMessagePolicy", ".ImagePullPolicy", ".Ports.[].Protocol",
			".Env.[].ValueFrom.*.FieldRef.*.APIVersion"),
		below(".LivenessProbe.*", probeDefaults), below(".ReadinessProbe.*", probeDefaults), below(".StartupProbe.*", probeDefaults),
		below(".Lifecycle.*.PostStart.*", httpDefaults), below(".Lifecycle.*.PreStop.*", httpDefaults))
	// The server sets these in a Pod, and not in a template.
	protocolDefaults = since(38, always(
		".LivenessProbe.*.ProbeHandler.HTTPGet.*.Protocol", ".ReadinessProbe.*.ProbeHandler.HTTPGet.*.Protocol",
		".StartupProbe.*.ProbeHandler.HTTPGet.*.Protocol",
		".Lifecycle.*.PostStart.*.HTTPGet.*.Protocol", ".Lifecycle.*.PreStop.*.HTTPGet.*.Protocol"))
	volumeDefaults = always(
		".Secret.*.DefaultMode", ".ConfigMap.*.DefaultMode", ".HostPath.*.Type",
		".DownwardAPI.*.DefaultMode", ".DownwardAPI.*.Items.[].FieldRef.*.APIVersion",
		".Projected.*.DefaultMode", ".Projected.*.Sources.[].DownwardAPI.*.Items.[].FieldRef.*.APIVersion",
		".Projected.*.Sources.[].ServiceAccountToken.*.ExpirationSeconds",
		".Ephemeral.*.VolumeClaimTemplate.*.Spec.VolumeMode")
	// A Job's pod must name its restart policy.
	jobPodDefaults = slices.Concat(
		always(".DNSPolicy", ".SchedulerName", ".TerminationGracePeriodSeconds", ".SecurityContext"),
		below(".Containers.[]", containerDefaults), below(".InitContainers.[]", containerDefaults),
		below(".Volumes.[].VolumeSource", volumeDefaults),
		onlyIf(is(".ServiceAccountName"), always(".DeprecatedServiceAccount")))
	podDefaults      = slices.Concat(always(".RestartPolicy"), jobPodDefaults)
	templateDefaults = below(".Spec.Template.Spec", podDefaults)

	webhookDefaults = below(".Webhooks.[]", always(".FailurePolicy", ".MatchPolicy", ".TimeoutSeconds", ".NamespaceSelector", ".ObjectSelector",
		".Rules.[].Rule.Scope", ".ClientConfig.Service.*.Port"))
	matchDefaults = always(".MatchPolicy", ".NamespaceSelector", ".ObjectSelector",
		".ResourceRules.[].RuleWithOperations.Rule.Scope", ".ExcludeResourceRules.[].RuleWithOperations.Rule.Scope")
	bindingDefaults = slices.Concat(
		always(".RoleRef.APIGroup"),
		below(".Subjects.[]", onlyIf(is(".Kind", "User", "Group"), always(".APIGroup"))))
	scalingDefaults = always("", ".*.SelectPolicy", ".*.Policies")
	requestDefaults = slices.Concat(
		always(".AllocationMode"), onlyIf(is(".AllocationMode", "", "ExactCount"), numbers(".Count")),
		since(36, always(".Tolerations.[].Operator")))
	deviceDefaults = slices.Concat(
		below(".Devices.Requests.[].Exactly.*", requestDefaults), below(".Devices.Requests.[].FirstAvailable.[]", requestDefaults))
	policyDefaults = slices.Concat(always(".Spec.FailurePolicy"), below(".Spec.MatchConstraints.*", matchDefaults))
)

// defaults lists each kind's defaults. A finding names the first that is missing.
var defaults = map[string][]Default{
	"Deployment": slices.Concat(
		always(".Spec.Strategy", ".Spec.RevisionHistoryLimit", ".Spec.ProgressDeadlineSeconds", ".Spec.Replicas"),
		templateDefaults, below(".Spec.Strategy", rollingDefaults(".MaxUnavailable", ".MaxSurge"))),
	"DaemonSet": slices.Concat(
		always(".Spec.UpdateStrategy", ".Spec.RevisionHistoryLimit"),
		templateDefaults, below(".Spec.UpdateStrategy", rollingDefaults(".MaxUnavailable", ".MaxSurge"))),
	"StatefulSet": slices.Concat(
		always(".Spec.PodManagementPolicy", ".Spec.UpdateStrategy", ".Spec.RevisionHistoryLimit", ".Spec.Replicas"),
		templateDefaults,
		below(".Spec.UpdateStrategy", always(".Type", ".RollingUpdate.*.Partition")),
		below(".Spec.PersistentVolumeClaimRetentionPolicy", always("", ".*.WhenDeleted", ".*.WhenScaled")),
		below(".Spec.VolumeClaimTemplates.[]", always(".Spec.VolumeMode", ".Status.Phase")),
		since(37, always(".Spec.UpdateStrategy.RollingUpdate.*.MaxUnavailable"))),
	"ReplicaSet":            slices.Concat(templateDefaults, always(".Spec.Replicas")),
	"ReplicationController": slices.Concat(always(".Spec.Replicas", ".Spec.Selector"), below(".Spec.Template.*.Spec", podDefaults)),
	"Job": slices.Concat(
		always(".Spec.BackoffLimit", ".Spec.Parallelism"), below(".Spec.Template.Spec", jobPodDefaults),
		always(".Spec.CompletionMode", ".Spec.Suspend", ".Spec.ManualSelector", ".Spec.PodReplacementPolicy",
			".Spec.PodFailurePolicy.*.Rules.[].OnPodConditions.[].Status"),
		onlyIf(is(".Spec.Parallelism", ""), always(".Spec.Completions"))),
	"CronJob": slices.Concat(
		always(".Spec.ConcurrencyPolicy", ".Spec.Suspend", ".Spec.SuccessfulJobsHistoryLimit", ".Spec.FailedJobsHistoryLimit"),
		below(".Spec.JobTemplate.Spec.Template.Spec", jobPodDefaults)),
	"Pod": below(".Spec", slices.Concat(podDefaults, always(".EnableServiceLinks"),
		below(".Containers.[].Resources", onlyIf(is(".Limits"), always(".Requests"))),
		below(".InitContainers.[].Resources", onlyIf(is(".Limits"), always(".Requests"))),
		below(".Containers.[]", protocolDefaults), below(".InitContainers.[]", protocolDefaults))),
	"PodTemplate": below(".Template.Spec", podDefaults),
	"HorizontalPodAutoscaler": slices.Concat(always(".Spec.MinReplicas", ".Spec.Metrics"), below(".Spec.Behavior.*", slices.Concat(
		below(".ScaleUp", scalingDefaults), always(".ScaleUp.*.StabilizationWindowSeconds"), below(".ScaleDown", scalingDefaults)))),

	"Service": below(".Spec", slices.Concat(
		always(".SessionAffinity", ".Type", ".Ports.[].Protocol"), numbers(".Ports.[].TargetPort"),
		unless(is(".Type", "ExternalName"), always(".ClusterIP", ".ClusterIPs", ".IPFamilies", ".IPFamilyPolicy", ".InternalTrafficPolicy")),
		onlyIf(is(".Type", "NodePort", "LoadBalancer"), slices.Concat(always(".ExternalTrafficPolicy"), numbers(".Ports.[].NodePort"))),
		onlyIf(is(".Type", "LoadBalancer"), always(".AllocateLoadBalancerNodePorts")),
		onlyIf(is(".SessionAffinity", "ClientIP"), always(".SessionAffinityConfig")))),
	"Endpoints":     always(".Subsets.[].Ports.[].Protocol"),
	"EndpointSlice": always(".Ports.[].Protocol", ".Ports.[].Name"),
	"NetworkPolicy": always(".Spec.PolicyTypes", ".Spec.Ingress.[].Ports.[].Protocol", ".Spec.Egress.[].Ports.[].Protocol"),
	"IngressClass":  always(".Spec.Parameters.*.Scope"),

	"Secret":             always(".Type"),
	"RoleBinding":        bindingDefaults,
	"ClusterRoleBinding": bindingDefaults,
	"LimitRange": below(".Spec.Limits.[]", unless(is(".Type", "Pod", "PersistentVolumeClaim"), slices.Concat(
		onlyIf(is(".Max"), always(".Default", ".DefaultRequest")), onlyIf(is(".Default"), always(".DefaultRequest"))))),
	"PriorityClass": always(".PreemptionPolicy"),

	"PersistentVolumeClaim": always(".Spec.VolumeMode"),
	"PersistentVolume":      always(".Spec.VolumeMode", ".Spec.PersistentVolumeReclaimPolicy", ".Spec.PersistentVolumeSource.HostPath.*.Type"),
	"StorageClass":          always(".ReclaimPolicy", ".VolumeBindingMode"),
	"CSIDriver": below(".Spec", slices.Concat(
		always(".AttachRequired", ".PodInfoOnMount", ".VolumeLifecycleModes", ".StorageCapacity", ".FSGroupPolicy", ".RequiresRepublish", ".SELinuxMount"),
		since(37, always(".PreventPodSchedulingIfMissing")))),

	"MutatingWebhookConfiguration":     slices.Concat(webhookDefaults, always(".Webhooks.[].ReinvocationPolicy")),
	"ValidatingWebhookConfiguration":   webhookDefaults,
	"ValidatingAdmissionPolicy":        policyDefaults,
	"ValidatingAdmissionPolicyBinding": below(".Spec.MatchResources.*", matchDefaults),
	"CustomResourceDefinition": always(".Spec.Names.Singular", ".Spec.Names.ListKind", ".Spec.Conversion",
		".Spec.Conversion.*.Webhook.*.ClientConfig.*.Service.*.Port"),
	"APIService": always(".Spec.Service.*.Port"),

	"FlowSchema": numbers(".Spec.MatchingPrecedence"),
	"PriorityLevelConfiguration": below(".Spec.Limited.*", slices.Concat(always(".NominalConcurrencyShares", ".LendablePercent"),
		below(".LimitResponse.Queuing.*", numbers(".Queues", ".HandSize", ".QueueLengthLimit")))),
	"ResourceClaim":         below(".Spec", deviceDefaults),
	"ResourceClaimTemplate": below(".Spec.Spec", deviceDefaults),
	"ResourceSlice":         since(36, always(".Spec.Devices.[].Taints.[].TimeAdded")),

	// Kubernetes 1.34 does not serve these by default, so they follow the source of 1.38 and are not measured.
	"CompositePodGroup":              always(".Spec.DisruptionMode"),
	"DeviceTaintRule":                always(".Spec.Taint.TimeAdded"),
	"MutatingAdmissionPolicy":        policyDefaults,
	"MutatingAdmissionPolicyBinding": below(".Spec.MatchResources.*", matchDefaults),
	"PodCertificateRequest":          always(".Spec.MaxExpirationSeconds"),
	"PodGroup":                       always(".Spec.DisruptionMode"),

	// OpenShift serves this, so it is not measured.
	"Route": slices.Concat(always(".Spec.WildcardPolicy", ".Spec.To.Weight", ".Spec.To.Kind"), onlyIf(is(".Spec.Subdomain", ""), always(".Spec.Host"))),
}

// rollingDefaults lists the defaults of an update strategy whose rolling update has the given limits.
func rollingDefaults(limits ...string) []Default {
	return slices.Concat(always(".Type"), below(".RollingUpdate.*", always(limits...)),
		onlyIf(is(".Type", "", "RollingUpdate"), always(".RollingUpdate")))
}

// DefaultsOf returns all the defaults of a kind.
func DefaultsOf(kind string) []Default { return defaults[tableName(kind)] }

func always(paths ...string) []Default {
	rows := make([]Default, len(paths))
	for i, path := range paths {
		rows[i].Path = path
	}
	return rows
}

func is(path string, values ...string) FieldTest { return FieldTest{path, values} }

func numbers(paths ...string) []Default {
	return changed(always(paths...), func(d *Default) { d.Number = true })
}

func since(minorVersion int, rows []Default) []Default {
	return changed(rows, func(d *Default) { d.Since = minorVersion })
}

func onlyIf(test FieldTest, rows []Default) []Default {
	return changed(rows, func(d *Default) { d.If = test })
}

func unless(test FieldTest, rows []Default) []Default {
	return changed(rows, func(d *Default) { d.Unless = test })
}

// below moves the defaults of a part to the place that it has in the whole.
func below(prefix string, rows []Default) []Default {
	return changed(rows, func(d *Default) {
		d.Path = prefix + d.Path
		for _, test := range []*FieldTest{&d.If, &d.Unless} {
			if test.Path != "" {
				test.Path = prefix + test.Path
			}
		}
	})
}

func changed(rows []Default, change func(*Default)) []Default {
	rows = slices.Clone(rows)
	for i := range rows {
		change(&rows[i])
	}
	return rows
}
