package catalog

import "slices"

// Comparisons.
var (
	// DeepComparisons take values of any two types, and find those of different types unequal.
	DeepComparisons = Names{"*.DeepEqual", "*.DeepDerivative", "*/cmp.Equal", "*/cmp.Diff"}
	// StrictComparisons tell a nil list or map from an empty one, unless they are given options.
	StrictComparisons = Names{"reflect.DeepEqual", "*/cmp.Equal", "*/cmp.Diff"}
	// RawComparisons look at unexported fields, and use no method of what they compare.
	RawComparisons = Names{"reflect.DeepEqual"}
	// FieldFilters are the options of a comparison that name the fields to leave out.
	FieldFilters = Names{"*/cmpopts.IgnoreFields"}
	// OwnComparisons are the options that hand the comparison of one type to a function.
	OwnComparisons = Names{"*/cmp.Comparer"}
	// Metadata is the type of an object's metadata.
	Metadata = Names{"*/meta/v1.ObjectMeta"}
	// Encoders give a text or a hash that tells any two values apart.
	Encoders = Names{"*.Marshal", "*.MarshalIndent", "*.Encode", "fmt.Sprint*", "fmt.Fprint*", "*/hashstructure*", "*/spew.*", "*/dump.ForHash"}
	// PatchMakers are handed the live object and then the desired one, and compare them as JSON.
	PatchMakers = Names{"*Maker.Calculate"}
	// PatchMakerOptions are those that keep the object's own apiVersion and kind in the comparison.
	PatchMakerOptions = Names{"*.IgnoreStatusFields", "*.IgnoreVolumeClaimTemplateTypeMetaAndStatus", "*.IgnorePDBSelector"}
)

// Values that come back from the server in another form than the one in which they were made.
var (
	ComputedQuantities = Names{"*/resource.NewQuantity", "*/resource.NewMilliQuantity", "*/resource.NewScaledQuantity"}
	ParsedQuantities   = Names{"*/resource.MustParse", "*/resource.ParseQuantity"}
	QuantityHolders    = Names{"*/resource.Quantity", "*/core/v1.ResourceList", "*/core/v1.ResourceRequirements", "*/core/v1.VolumeResourceRequirements"}
	ZonedTimes         = Names{"time.Parse", "time.Time.UTC"} // a decoded time is in the local zone
	TimeWrappers       = Names{"*/v1.NewTime", "*/v1.NewMicroTime", "*.Rfc3339Copy"}
	TimeSteps          = Names{"time.Time.Add", "time.Time.AddDate"}
)

// Where an order comes from.
var (
	SliceCopy       = Names{"builtin.copy"}
	HTTPRequests    = Names{"net/http.Get", "net/http.Post*", "net/http.Client.*"}
	RemoteListings  = Names{"List*", "Describe*"}                             // the names of methods, in clients that the tables do not know
	LabelOptions    = Names{"*/client.MatchingLabels*", "*/client.HasLabels"} // they leave a List to span all namespaces
	NamespacedLists = Names{"*Namespace*", "*Index*", "*Cache*"}              // they may keep to one
)

// KindField is where an object names its kind. A generated client's reads leave it empty.
const KindField = ".TypeMeta.Kind"

// WriteOnly returns the field of a kind that is never read back, if it has one, and the field that it is stored in.
func WriteOnly(kind string) (path, storedIn string, ok bool) {
	return ".StringData", DataField, isOneOf(kind, "Secret")
}

// ServerSet lists the fields that every stored object of a kind has, and that no client gives it.
func ServerSet(kind string) []Default {
	rows := slices.Concat(numbers(Meta+".CreationTimestamp"), always(Meta+".UID"))
	if IsWorkload(kind) || isOneOf(kind, "Pod", "PersistentVolumeClaim", "PersistentVolume", "PodDisruptionBudget", "Namespace") {
		rows = append(rows, always(".Status")...)
	}
	return rows
}
