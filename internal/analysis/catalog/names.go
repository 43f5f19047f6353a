package catalog

import (
	"slices"
	"strings"
)

// Names is a set of qualified names of types, variables or functions, of which the engine needs to know more than
// a row can say. A star at either end of a pattern stands for any text.
type Names []string

// Has reports whether a name is in the set.
func (n Names) Has(name string) bool {
	return slices.ContainsFunc(n, func(pattern string) bool {
		pattern, anyStart := strings.CutPrefix(pattern, "*")
		pattern, anyEnd := strings.CutSuffix(pattern, "*")
		switch {
		case anyStart && anyEnd:
			return strings.Contains(name, pattern)
		case anyStart:
			return strings.HasSuffix(name, pattern)
		case anyEnd:
			return strings.HasPrefix(name, pattern)
		}
		return name == pattern
	})
}

// What clients are handed.
var (
	Context        = Names{"context.Context"}
	Cancellers     = Names{"context.CancelFunc"}
	Untyped        = Names{"*/unstructured.*"}
	OptionStructs  = Names{"*Options"}
	DryRunOption   = Names{"*.DryRunAll"}
	ManagerOption  = Names{"*.FieldOwner"}
	LockOption     = Names{"*OptimisticLock"}
	ApplyPatch     = Names{"*/client.Apply"}
	ApplyPatchType = Names{"application/apply-patch*"}
)

// controller-runtime's read-your-writes consistency.
var (
	CacheOptions         = Names{crClient + ".CacheOptions"}                     // its ReadYourWritesField enables it
	ReadYourWritesOptOut = Names{crClient + ".disableReadYourWritesConsistency"} // the type of an option of one request
	// BareCaches are read without the client, which is what waits for earlier writes.
	BareCaches = Names{runtimeGo + "/pkg/cache*"}
)

// Informers are the types of client-go's informers.
var Informers = Names{clientGo + "tools/cache.SharedInformer", clientGo + "tools/cache.SharedIndexInformer"}

// Fields of the libraries' structs.
const (
	DataField        = ".Data"
	PhaseField       = ".Phase"
	BundleField      = ".CABundle"
	ConversionField  = ".Conversion"
	DryRunField      = ".DryRun"
	ManagerField     = ".FieldManager"
	ReconcilerField  = ".Reconciler"
	HandlerField     = ".Handler"
	UpdateFuncField  = ".UpdateFunc"
	KeyNameField     = ".Name"
	KeySpaceField    = ".Namespace"
	ConditionType    = ".Type"
	ConditionStatus  = ".Status"
	ConditionMessage = ".Message"
	TransitionTime   = ".LastTransitionTime"
	WrappedTime      = ".Time"

	ReadYourWritesField       = ".EnableReadYourWritesConsistency"
	ReadYourWritesOptOutField = ".DisableReadYourWritesConsistency"
)

// GenerationFields are those that hold a generation, or the one that was last observed.
var GenerationFields = Names{"*Generation"}

// The methods that frameworks call.
const (
	ReconcileMethod = "Reconcile"
	FinalizeMethod  = "FinalizeKind"
)

// ConditionsSetter is the method through which a manager of conditions changes the status that it is given.
const ConditionsSetter = "SetConditions"

// ConditionLists are the fields that hold conditions.
var ConditionLists = Names{"*Conditions"}

// AnyObjects are the interfaces that hold an API object of any kind.
var AnyObjects = Names{"*/client.Object", "*/runtime.Object", "*/meta/v1.Object"}

// ListKeys are the fields by which the elements of a list are told apart.
var ListKeys = Names{".Type", ".Name", ".Key"}

// RequeueFields lists the fields of a reconciler's result that ask for another pass.
var RequeueFields = []string{".Requeue", ".RequeueAfter"}

// Events lists what an informer tells its handlers of. Each is a field NameFunc, or a method OnName.
var Events = []string{"Add", UpdateEvent, "Delete"}

// UpdateEvent is the event that comes with two objects, the old and the new.
const UpdateEvent = "Update"

// Watches and their predicates.
var (
	HandlerFuncs    = Names{"*Funcs"}
	UnfilteredWatch = Names{"*RawSource"} // the builder's common predicates do not apply to it
)

// Functions of values.
var (
	Length            = Names{"builtin.len"}
	ChangesEntries    = Names{"builtin.delete", "builtin.clear", "builtin.copy"}                           // of their first argument
	Iterators         = Names{"slices.Values", "slices.All", "slices.Backward", "maps.Values", "maps.All"} // they yield the elements of their argument
	Collectors        = Names{"slices.Collect", "slices.AppendSeq"}                                        // they list what their arguments hold or yield
	ZeroTests         = Names{"*.IsZero"}
	SortedTests       = Names{"*Sorted"}
	HarmlessOptions   = Names{"*.EquateEmpty"} // of a comparison: they leave no field out
	ConditionRemovers = Names{"*Remove*", "*.Delete", "*.Clear*"}
	ConditionSearches = Names{"*.FindStatusCondition", "*.IsStatusCondition*"} // the second argument is the type
	OwnerTests        = Names{"*/v1.IsControlledBy"}
	ControllerRefs    = Names{"*ControllerRef*"}
)

// LongUnits give a duration in a unit that code counts whole, so that one pass after another finds the same.
var LongUnits = Names{"time.Duration.Hours", "time.Duration.Minutes"}

// ErrorMakers are the names by which any library makes an error.
var ErrorMakers = Names{"Errorf"}

// StatusTypes are those in which an error is merely on record.
var StatusTypes = Names{"*Status", "*Condition"}

// PartStatusTypes hold the status of a part of an object, and OutcomeFields say in them how that part has fared.
var (
	PartStatusTypes = Names{"*Status"}
	OutcomeFields   = Names{PhaseField, ".State", ".Status"}
)

// Functions of errors.
var (
	AbsenceTests  = Names{"*.IsNotFound"}
	PresenceTests = Names{"*.IsAlreadyExists"}
	ErrorCasts    = Names{"*.As", "*.AsType"}
	ErrorFilters  = Names{"*.Ignore*"} // they wrap an error, or turn it into nil
	ErrorReducers = Names{"*.Reduce"}
	ErrorReasons  = Names{"*.ReasonForError"}
	TextSearches  = Names{"*.Contains*"}
)

// RandomSources are the variables that yield random bytes.
var RandomSources = Names{"crypto/rand.Reader"}

// Keepers are the functions through which a program remembers things.
var Keepers = Names{"sync.*", "sync/atomic.*"}

// How finely a time is kept.
var (
	SecondTimes = Names{"k8s.io/apimachinery/pkg/apis/meta/v1.Time"}
	FineTimes   = Names{"*.MicroTime"}
	TimeLayouts = Names{"*.Format"} // the last argument is the layout
	ToSeconds   = Names{"*.Unix"}
	TextMakers  = Names{"fmt.Sprint*", "strconv.Itoa", "strconv.Format*", "strings.Join", "time.Time.Format"}
	TextJoiners = Names{"strings.Join"}
	Printers    = Names{"fmt.*"} // they print a time in full
	FineLayouts = Names{"*.000*", "*.999*"}
)

// MarkedStatus returns the status that a condition helper such as MarkTrue sets, if its name tells.
func MarkedStatus(helper string) (string, bool) { return strings.CutPrefix(helper, "Mark") }

// EndpointOf returns the endpoint of the subresource with the given name.
func EndpointOf(subresource string) Endpoint {
	switch subresource {
	case "":
		return Main
	case "status":
		return Status
	}
	return Other
}

// IsStatusClient reports whether the name of a home-made client's type says that it writes the status.
func IsStatusClient(typeName string) bool {
	return strings.Contains(strings.ToLower(Short(typeName)), "status")
}

// MayBeSame reports whether two kinds are the same, or one of them is not known.
func MayBeSame(a, b string) bool { return a == b || a == "" || b == "" }

// Multiplies reports whether the kind's parent answers a change to it by making another.
func Multiplies(kind string) bool { return isOneOf(kind, "ReplicaSet") }

// Actions are the names that suggest that a call changes something, or tells whether something has changed.
var Actions = Names{
	"*Add*", "*Allow*", "*Appl*", "*Change*", "*Creat*", "*Delet*", "*Diff*", "*Drift*", "*Ensure*", "*Equal*", "*Merge*", "*Modif*",
	"*Need*", "*Patch*", "*Reconcile*", "*Refresh*", "*Remove*", "*Renew*", "*Rotat*", "*Set*", "*Should*", "*Sync*", "*Try*", "*Update*",
}

var questions = Names{"Get*", "Is*", "Has*", "List*", "Lookup*", "Find*", "Describe*"}

// IsQuestion reports whether a function, by its name, only asks.
func IsQuestion(name string) bool { return questions.Has(name) && !strings.Contains(name, "OrCreate") }

// PodTemplate is where a workload describes its pods.
const PodTemplate = ".Spec.Template"

// RestartsPods reports whether a change to a field of the kind replaces running pods.
func RestartsPods(kind, path string) bool {
	return isOneOf(kind, "Deployment", "StatefulSet", "DaemonSet") && strings.HasPrefix(path, PodTemplate)
}
