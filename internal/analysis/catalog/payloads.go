package catalog

import "strings"

// What decides the content of a write.
var (
	// Rebuilt are the fields for which an Unstructured's getter builds a new map or slice, where a typed object returns its own.
	Rebuilt = Names{Labels, Annotations, Finalizers, OwnerReferences, Meta + ".ManagedFields"}
	// ManagedClients wrap a client, and name the field manager of its writes in their second argument.
	ManagedClients = Names{crClient + ".WithFieldOwner"}
	// SkipsOnRequest are the writes that leave out a no-op only if an option tells them how.
	SkipsOnRequest = Names{"*Applicator.Apply", "*.ApplicatorWithRetry.Apply"}
	// NeverSkipping make the options of those writes that have another purpose.
	NeverSkipping = Names{"*/pkg/resource.UpdateFn", "*MustBeControllableBy", "*/pkg/resource.StoreCurrentRV"}

	FinalizerRemovers = Names{"*.RemoveFinalizer"}
)

// The types of patch.
var (
	MergePatchType     = Names{"application/merge-patch+json"}
	StrategicPatchType = Names{"application/strategic-merge-patch+json"}
	JSONPatchType      = Names{"application/json-patch+json"}
)

// ControllerField is the field of an owner reference that makes the owner the controller.
const ControllerField = ".Controller"

// IsMadeOnce reports whether the server refuses most changes to the spec of a kind, so that code sets it only at creation.
func IsMadeOnce(kind string) bool {
	return isOneOf(kind, "Job", "Pod", "PersistentVolumeClaim", "CertificateSigningRequest")
}

// The functions that work out the bytes of a patch.
var (
	WireEncoders = Names{"*/json.Marshal", "*/json.MarshalIndent", jsonV2 + "Marshal", "sigs.k8s.io/yaml.Marshal"}
	PatchDiffs   = Names{"*.CreateMergePatch", "*.CreateTwoWayMergePatch"} // of the first two arguments, the old and the new
	PatchData    = Names{crClient + ".Patch.Data"}                         // of the patch that is the receiver, for an object
	// PatchCarriers pass JSON on without quoting it.
	PatchCarriers = Names{crClient + ".RawPatch", crClient + ".ConstantPatch", "fmt.Sprint*", "fmt.Append*", "bytes.*", "strings.Builder.*"}
	Formatters    = Names{"fmt.Sprintf", "fmt.Appendf"} // the format comes just before the variadic arguments
)

// ApplyConfigurations are the types that hold what an apply states.
var ApplyConfigurations = Names{"*" + applyConfig}

// The fields by which an autoscaler names its target.
const (
	ScaleTargetKind = ".Spec.ScaleTargetRef.Kind"
	ScaleTargetName = ".Spec.ScaleTargetRef.Name"
)

// IsAutoscaler reports whether objects of the kind set the replicas of another.
func IsAutoscaler(kind string) bool {
	return isOneOf(kind, "HorizontalPodAutoscaler") || Short(kind) == "ScaledObject" && strings.Contains(kind, "/keda/")
}

// String names what is injected, and by whom.
func (in Injection) String() string {
	if in.Key == "" {
		return "what " + string(in.By) + " puts in " + in.Path[strings.LastIndexByte(in.Path, '.')+1:]
	}
	return "the entry " + in.Key + " of " + string(in.By)
}
