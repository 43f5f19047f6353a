package catalog

import "slices"

// Injection is something that the platform writes into other people's objects, and so a rival of whoever replaces it.
// `make proof` holds the rows of Kubernetes' own programs against the real ones.
type Injection struct {
	Path string // in Go's field names, with ".[]" for any element and no step for a pointer
	Key  string // the map entry or list item, where it is only one
	By   Injector
	If   string    // what it takes, in words that follow "if"; empty where any object of the kind may get it
	Asks []Request // what an object has if it asks for it, where the source can show that
}

// Request is something in an object by which it asks the platform for an Injection.
type Request struct {
	Path string // a field that is set, or a map
	Key  string // that the map has
}

// Injector names the writer of an Injection, in words that a message can use.
type Injector string

// The injectors.
const (
	ByAPIServer   Injector = "the API server" // in the request itself, or by admission
	ByDeployments Injector = "the Deployment controller"
	ByAutoscaler  Injector = "the autoscaler"
	ByAggregation Injector = "the role aggregation controller"
	ByBinder      Injector = "the volume binder"
	ByTokens      Injector = "the token controller"
	ByNodes       Injector = "the node controller"
	ByScheduler   Injector = "the scheduler"
	ByKubelet     Injector = "the kubelet"
	ByCloud       Injector = "the cloud's service controller"
	ByCAInjector  Injector = "the CA injector" // cert-manager's, or OpenShift's service CA operator
	ByOpenShift   Injector = "OpenShift"
	ByKubectl     Injector = "kubectl rollout restart"
)

const (
	ifAnnotated    = "an annotation asks for it"
	ifExternal     = "the type is NodePort or LoadBalancer"
	ifBound        = "a volume is bound"
	templateLabels = ".Spec.Template" + Labels
)

var (
	scaled        = Injection{Path: ".Spec.Replicas", By: ByAutoscaler, If: "an autoscaler targets the object"}
	restarted     = Injection{Path: ".Spec.Template" + Annotations, Key: "kubectl.kubernetes.io/restartedAt", By: ByKubectl, If: "someone restarts the workload"}
	webhookBundle = Injection{Path: ".Webhooks.[].ClientConfig.CABundle", By: ByCAInjector, If: ifAnnotated}
)

var injected = map[string][]Injection{
	"Deployment": {
		{Path: Annotations, Key: "deployment.kubernetes.io/revision", By: ByDeployments},
		scaled, restarted,
	},
	"ReplicaSet": {
		{Path: Annotations, Key: "deployment.kubernetes.io/revision", By: ByDeployments, If: "a Deployment owns it"},
		scaled,
	},
	"StatefulSet":           {scaled, restarted},
	"ReplicationController": {scaled, {Path: Labels, By: ByAPIServer, If: "it has no labels"}},
	"DaemonSet":             {{Path: Annotations, Key: "deprecated.daemonset.template.generation", By: ByAPIServer}, restarted},
	"Job": {
		{Path: ".Spec.Selector", By: ByAPIServer},
		{Path: templateLabels, Key: "batch.kubernetes.io/controller-uid", By: ByAPIServer},
		{Path: templateLabels, Key: "batch.kubernetes.io/job-name", By: ByAPIServer},
		{Path: Labels, By: ByAPIServer, If: "it has no labels"},
	},
	"Pod": {
		{Path: ".Spec.NodeName", By: ByScheduler},
		{Path: ".Spec.ServiceAccountName", By: ByAPIServer},
		{Path: ".Spec.Volumes", By: ByAPIServer},
		{Path: ".Spec.Containers.[].VolumeMounts", By: ByAPIServer},
		{Path: ".Spec.InitContainers.[].VolumeMounts", By: ByAPIServer},
		{Path: ".Spec.Tolerations", By: ByAPIServer},
		{Path: ".Spec.Priority", By: ByAPIServer},
		{Path: ".Spec.PreemptionPolicy", By: ByAPIServer},
		{Path: ".Spec.ImagePullSecrets", By: ByAPIServer, If: "its ServiceAccount has some"},
	},

	"Service": {
		{Path: ".Spec.ClusterIP", By: ByAPIServer},
		{Path: ".Spec.ClusterIPs", By: ByAPIServer},
		{Path: ".Spec.IPFamilies", By: ByAPIServer},
		{Path: ".Spec.IPFamilyPolicy", By: ByAPIServer},
		{Path: ".Spec.Ports.[].NodePort", By: ByAPIServer, If: ifExternal},
		{Path: ".Spec.HealthCheckNodePort", By: ByAPIServer, If: "a LoadBalancer keeps external traffic local"},
		{Path: Finalizers, Key: "service.kubernetes.io/load-balancer-cleanup", By: ByCloud, If: "the type is LoadBalancer"},
		{Path: Annotations, Key: "service.beta.openshift.io/serving-cert-signed-by", By: ByOpenShift, If: ifAnnotated, Asks: []Request{
			{Annotations, "service.beta.openshift.io/serving-cert-secret-name"}, {Annotations, "service.alpha.openshift.io/serving-cert-secret-name"},
		}},
	},
	"Route": {{Path: ".Spec.Host", By: ByOpenShift, If: "no host is given"}},

	"ServiceAccount": {
		{Path: ".Secrets", By: ByOpenShift}, // and Kubernetes before 1.24
		{Path: ".ImagePullSecrets", By: ByOpenShift},
		{Path: Annotations, Key: "openshift.io/internal-registry-pull-secret-ref", By: ByOpenShift},
	},
	"Secret": {
		{Path: ".Data", Key: "token", By: ByTokens, If: "it is a service account's token", Asks: []Request{{Annotations, "kubernetes.io/service-account.name"}}},
		{Path: Annotations, Key: "kubernetes.io/service-account.uid", By: ByTokens, If: "it is a service account's token"},
	},
	"ConfigMap": {
		{Path: ".Data", Key: "service-ca.crt", By: ByCAInjector, If: ifAnnotated, Asks: []Request{
			{Annotations, "service.beta.openshift.io/inject-cabundle"}, {Annotations, "service.alpha.openshift.io/inject-cabundle"},
		}},
		{Path: ".Data", Key: "ca-bundle.crt", By: ByOpenShift, If: "a label asks for it", Asks: []Request{{Labels, "config.openshift.io/inject-trusted-cabundle"}}},
	},
	"ClusterRole": {{Path: ".Rules", By: ByAggregation, If: "it has an aggregation rule", Asks: []Request{{Path: ".AggregationRule"}}}},
	"CertificateSigningRequest": {
		{Path: ".Spec.Username", By: ByAPIServer},
		{Path: ".Spec.Groups", By: ByAPIServer},
		{Path: ".Spec.Extra", By: ByAPIServer},
	},
	"Namespace": {
		{Path: Labels, Key: "kubernetes.io/metadata.name", By: ByAPIServer},
		{Path: ".Spec.Finalizers", Key: "kubernetes", By: ByAPIServer},
		{Path: Annotations, Key: "openshift.io/sa.scc.uid-range", By: ByOpenShift},
		{Path: Labels, Key: "pod-security.kubernetes.io/audit", By: ByOpenShift},
	},
	"Node": {
		{Path: ".Spec.Taints", By: ByAPIServer},
		{Path: ".Spec.PodCIDR", By: ByNodes, If: "the cluster allocates pod ranges"},
		{Path: ".Spec.PodCIDRs", By: ByNodes, If: "the cluster allocates pod ranges"},
		{Path: Annotations, Key: "node.alpha.kubernetes.io/ttl", By: ByNodes},
		{Path: Labels, Key: "kubernetes.io/os", By: ByKubelet},
	},

	"PersistentVolumeClaim": {
		{Path: Finalizers, Key: "kubernetes.io/pvc-protection", By: ByAPIServer},
		{Path: ".Spec.StorageClassName", By: ByAPIServer, If: "the cluster has a default class"},
		{Path: ".Spec.VolumeName", By: ByBinder, If: ifBound},
		{Path: Annotations, Key: "pv.kubernetes.io/bind-completed", By: ByBinder, If: ifBound},
	},
	"PersistentVolume": {
		{Path: Finalizers, Key: "kubernetes.io/pv-protection", By: ByAPIServer},
		{Path: ".Spec.ClaimRef", By: ByBinder, If: ifBound},
		{Path: Annotations, Key: "pv.kubernetes.io/bound-by-controller", By: ByBinder, If: ifBound},
	},
	"VolumeAttributesClass": {{Path: Finalizers, Key: "kubernetes.io/vac-protection", By: ByAPIServer}},

	"APIService":                     {{Path: ".Spec.CABundle", By: ByCAInjector, If: ifAnnotated}},
	"CustomResourceDefinition":       {{Path: ".Spec.Conversion.Webhook.ClientConfig.CABundle", By: ByCAInjector, If: ifAnnotated}},
	"MutatingWebhookConfiguration":   {webhookBundle},
	"ValidatingWebhookConfiguration": {webhookBundle},
}

// Injected lists what the platform writes into objects of a kind.
func Injected(kind string) []Injection { return injected[tableName(kind)] }

// AlwaysInjected reports whether the platform writes a field of the kind without being asked to.
func AlwaysInjected(kind, path string) bool {
	return slices.ContainsFunc(Injected(kind), func(in Injection) bool { return in.Path == path && in.If == "" })
}

// IsAnnotatedByOthers reports whether it is usual for load balancers, DNS and certificate controllers, identity providers
// and restart tools to keep annotations of their own on other people's objects of the kind.
func IsAnnotatedByOthers(kind string) bool {
	return slices.Contains([]string{
		"Service", "Ingress", "Route", "ServiceAccount", "Namespace", "Node", "Pod", "PersistentVolumeClaim", "PersistentVolume",
	}, tableName(kind))
}

// IsBusy reports whether the platform keeps writing the status of objects of the kind.
func IsBusy(kind string) bool { return RunsPods(kind) || tableName(kind) == "Node" }
