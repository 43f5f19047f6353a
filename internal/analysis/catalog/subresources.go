package catalog

import "slices"

// ScaleSubresource names the subresource whose body is a Scale.
const ScaleSubresource = "scale"

// BodyField is the field of a subresource's options that is sent in place of the object.
const BodyField = ".SubResourceBody"

// subresourceFields lists the fields that a write to a subresource other than the status stores.
var subresourceFields = map[string][]string{
	ScaleSubresource:      {".Spec.Replicas"},
	"ephemeralcontainers": {".Spec.EphemeralContainers"},
	"resize":              {".Spec.Containers", ".Spec.InitContainers", ".Spec.Resources"},
	"approval":            {".ObjectMeta", ".Status.Conditions"},
	"finalize":            {".ObjectMeta", ".Spec"},
}

// addressFields say which object, and which version of it, any write is for.
var addressFields = []string{".ObjectMeta.Name", ".ObjectMeta.Namespace", ".ObjectMeta.UID", ".ObjectMeta.ResourceVersion"}

var subresourcesByMethod = map[string]string{
	"UpdateScale": ScaleSubresource, "ApplyScale": ScaleSubresource, "UpdateEphemeralContainers": "ephemeralcontainers",
	"UpdateResize": "resize", "UpdateApproval": "approval", "Finalize": "finalize",
}

// GetMethodSubresource returns the subresource, other than the status, that a generated client's method writes, or "".
func GetMethodSubresource(method string) string { return subresourcesByMethod[method] }

// IsScale reports whether a kind is the body of the scale subresource, and no resource of its own.
func IsScale(kind string) bool { return BuiltIn(kind) && Short(kind) == "Scale" }

// IsKnownSubresource reports whether it is known which fields a subresource other than the status stores.
func IsKnownSubresource(subresource string) bool { return subresourceFields[subresource] != nil }

// SubresourceMayStore reports whether a write to a subresource other than the status may store some of a path.
// False is a proof.
func SubresourceMayStore(subresource, kind, path string) bool {
	fields := subresourceFields[subresource]
	if subresource == ScaleSubresource && !BuiltIn(kind) {
		fields = []string{".Spec"} // the CRD chooses the field
	}
	overlaps := func(field string) bool { return within(path, []string{field}) || within(field, []string{path}) }
	return fields == nil || !within(path, []string{".ObjectMeta", ".Spec", ".Status"}) ||
		slices.ContainsFunc(fields, overlaps) || slices.ContainsFunc(addressFields, overlaps)
}
