package catalog

// A row gives the Op of some functions of one package. Names are separated by spaces, are written
// "Func" or "Type.Method", and may hold the wildcards of path.Match. The first matching row wins.
//
// Arguments are found by type. Where types cannot tell, a row sets First, Object or Func to the number of
// the parameter, counted from 1 with any context left out.
type row struct {
	names string
	op    Effect
}

const (
	machinery  = "k8s.io/apimachinery/pkg/"
	clientGo   = "k8s.io/client-go/"
	runtimeGo  = "sigs.k8s.io/controller-runtime"
	libraryGo  = "github.com/openshift/library-go/pkg/"
	metaV1     = machinery + "apis/meta/v1"
	crClient   = runtimeGo + "/pkg/client"
	clusterAPI = "sigs.k8s.io/cluster-api/util/"
	crossplane = "github.com/crossplane/crossplane-runtime/"

	// operatorKind stands for the one resource behind an operator's library-go client, whose Go type that client hides.
	operatorKind = openShiftAPI + "operator/v1.Operator"
)

// Paths of metadata fields, as the engine spells them.
const (
	Meta            = ".ObjectMeta"
	ResourceVersion = Meta + ".ResourceVersion"
	Finalizers      = Meta + ".Finalizers"
	OwnerReferences = Meta + ".OwnerReferences"
	Labels          = Meta + ".Labels"
	Annotations     = Meta + ".Annotations"
	Conditions      = ".Status.Conditions"
)

var (
	createOrUpdate = Effect{Role: Write, Verb: Ensure, Traits: Conflicts | SkipsNoop | Mutates | Refreshes}
	createOrPatch  = Effect{Role: Write, Verb: Patch, Endpoint: Both, Traits: SkipsNoop | Mutates | Refreshes}
	ownerRows      = row{"SetControllerReference SetOwnerReference RemoveOwnerReference RemoveControllerReference", Effect{Role: Edit, Path: OwnerReferences, Object: 2}} // the owner comes first
	conditionRows  = []row{
		{"SetMirrorCondition* SetSummaryCondition SetAggregateCondition", Effect{Role: Condition, Path: Conditions, Object: 2}}, // the source comes first
		{"Set* Mark* Delete", Effect{Role: Condition, Path: Conditions}},
	}
	conditionedStatus = []row{{"ConditionedStatus.SetConditions", Effect{Role: Condition, Path: ".Conditions"}}}
	objectMatcher     = []row{
		{"*Maker.Calculate", Effect{Role: Guard}},
		{"PatchResult.* Ignore*", Effect{Role: Pure}},
		{"Annotator.SetLastAppliedAnnotation Annotator.SetOriginalConfiguration", Effect{Role: Edit, Path: Annotations}},
		{"Annotator.Get*Configuration", Effect{Role: Measure}},
	}
	untypedLister = []row{
		{"*Lister.Get", Effect{Role: Read, Traits: Cached | Shared}},
		{"*Lister.List", Effect{Role: Read, Verb: List, Traits: Cached | Shared}},
	}
	setRows = []row{
		{"*.UnsortedList", Effect{Role: MapOrder}},
		{"*.Equal", Effect{Role: Compare, Traits: AsSet}},
		{"*.Insert", Effect{Role: Feed, Traits: AsSet}},
		{"* *.*", Effect{Role: Measure}},
	}
	patchHelper = []row{
		{"NewHelper NewSerialPatcher", Effect{Role: NewHelper}},
		{"Helper.Patch SerialPatcher.Patch", Effect{Role: Write, Verb: Patch, Endpoint: Both, Traits: SkipsNoop | Retries}},
	}
	clockRows = []row{{"*.Now", Effect{Role: Clock}}, {"*.Since", Effect{Role: Clock, Traits: Fine}}}
)

// libraries describes the Kubernetes libraries, by import path without a major version (see newestMajors).
// Clients, listers and informers are known by their shape instead, since projects generate their own.
var libraries = map[string][]row{
	machinery + "api/errors": {
		{"IsConflict", Effect{Role: ErrorTest, Traits: OnConflict}},
		{"Is* Has*", Effect{Role: ErrorTest}},
		{"New*", Effect{Role: NewError}},
		{"*", Effect{Role: Pure}},
	},
	machinery + "api/meta": {
		{"SetStatusCondition RemoveStatusCondition", Effect{Role: Condition}},
		{"Accessor", Effect{Role: Identity}},
		{"ExtractList", Effect{Role: Items}},
		{"IsNoMatchError", Effect{Role: ErrorTest}},
		{"FindStatusCondition", Effect{Role: Element}},
		{"Is* LenList EachListItem*", Effect{Role: Pure}},
	},
	metaV1: {
		{"Now", Effect{Role: Clock}},
		{"NowMicro", Effect{Role: Clock, Traits: Fine}},
		{"GetControllerOf* IsControlledBy", Effect{Role: Inspect, Path: OwnerReferences}},
		{"SetMetaDataAnnotation", Effect{Role: Edit, Path: ".Annotations"}},
		{"SetMetaDataLabel", Effect{Role: Edit, Path: ".Labels"}},
		{"HasAnnotation", Effect{Role: Inspect, Path: ".Annotations"}},
		{"HasLabel", Effect{Role: Inspect, Path: ".Labels"}},
		{"*.GetObjectMeta", Effect{Role: Identity}},
		{"Time.Equal MicroTime.Equal", Effect{Role: Compare}},
		{"Time.Rfc3339Copy", Effect{Role: Pure}},
		{"* *.*", Effect{Role: Pure}},
	},
	metaV1 + "/unstructured": {
		{"SetNested* RemoveNestedField", Effect{Role: Feed}},
		{"Unstructured.SetUnstructuredContent", Effect{Role: Set, Path: ".Object"}},
		{"Unstructured.UnstructuredContent", Effect{Role: Get, Path: ".Object"}},
		{"Nested* *.Get* *.GroupVersionKind *.SetGroupVersionKind *.SetKind *.SetAPIVersion *.MarshalJSON", Effect{Role: Pure}},
	},
	machinery + "conversion":                                {{"Equalities.DeepEqual", Effect{Role: Compare}}, {"Equalities.DeepDerivative", Effect{Role: Compare, Traits: Subset}}},
	"k8s.io/apimachinery/third_party/forked/golang/reflect": {{"Equalities.DeepEqual*", Effect{Role: Compare}}, {"Equalities.DeepDerivative", Effect{Role: Compare, Traits: Subset}}},
	machinery + "labels":                                    {{"Equals", Effect{Role: Compare, Traits: AsSet}}},
	machinery + "runtime": {
		{"Scheme.Default ObjectDefaulter.Default", Effect{Role: Defaults}},
		{"*.FromUnstructured", Effect{Role: Decode}},
		{"*.ToUnstructured *.GetObjectKind Encode", Effect{Role: Pure}},
	},
	machinery + "util/errors":  {{"NewAggregate", Effect{Role: Aggregate}}, {"Reduce Flatten FilterOut", Effect{Role: Wrap}}},
	machinery + "util/rand":    {{"SafeEncodeString", Effect{Role: Pure}}, {"*", Effect{Role: Random}}},
	machinery + "util/uuid":    {{"NewUUID", Effect{Role: Random}}},
	machinery + "util/runtime": {{"Must", Effect{Role: Assert, Traits: Fatal}}, {"Handle*", Effect{Role: Log}}},
	machinery + "util/clock":   clockRows,
	machinery + "util/sets":    setRows,
	machinery + "util/wait": {
		{"Until* Forever JitterUntil* NonSlidingUntil* BackoffUntil*", Effect{Role: Timer}},
		{"Poll* ExponentialBackoff*", Effect{Role: Retry, Traits: Polls}},
		{"Group.Start*", Effect{Role: Spawn}},
	},
	"k8s.io/apiserver/pkg/admission":     {{"Attributes.GetObject", Effect{Role: Admitted}}, {"Attributes.Get*", Effect{Role: Pure}}, {"NewForbidden", Effect{Role: NewError}}},
	"k8s.io/apiserver/pkg/storage/names": {{"*.GenerateName", Effect{Role: Random}}},
	"k8s.io/utils/clock":                 clockRows,
	"k8s.io/utils/set":                   setRows,
	"k8s.io/utils/ptr":                   {{"To", Effect{Role: Pointer}}, {"Equal", Effect{Role: Compare}}},
	"k8s.io/utils/pointer":               {{"*Deref *DerefOr *Equal AllPtr*", Effect{Role: Pure}}, {"*", Effect{Role: Pointer}}},
	"k8s.io/kubernetes/pkg/controller":   {{"*Expectations*.*", Effect{Role: Expect}}},

	clientGo + "util/consistency": {
		{"*.WroteAt", Effect{Role: RecordWrite}},
		{"*.EnsureReady", Effect{Role: CheckCache}},
	},
	clientGo + "util/retry": {
		{"RetryOnConflict", Effect{Role: Retry, Traits: OnConflict}},
		{"OnError", Effect{Role: Retry, Traits: OnPredicate}},
	},
	clientGo + "util/workqueue": {
		{"*.Get", Effect{Role: Dequeue}},
		{"*.Add *.AddAfter *.AddRateLimited", Effect{Role: Requeue}},
		{"ParallelizeUntil", Effect{Role: Spawn}},
		{"*.*", Effect{Role: Pure}},
	},
	clientGo + "tools/cache": {
		{"*.AddEventHandler* *.AddTypedEventHandler*", Effect{Role: OnEvent}},
		{"NewInformer NewIndexerInformer NewTransformingInformer NewTransformingIndexerInformer", Effect{Role: OnEvent, First: 4}},
		{"NewInformerWithOptions", Effect{Role: OnEvent}},
		{"*Store.Get *Store.GetByKey *Indexer.Get *Indexer.GetByKey Generic*Lister.Get", Effect{Role: Read, Traits: Cached | Shared}},
		{"*Store.List *Indexer.List *Indexer.ByIndex *Indexer.Index *Indexer.ByTypedIndex *Indexer.TypedIndex Generic*Lister.List", Effect{Role: Read, Verb: List, Traits: Cached | Shared}},
		{"ListAll ListAllByNamespace", Effect{Role: Visit}},
		{"*.GetStore *.GetIndexer", Effect{Role: Identity}},
		{"*Key* *Name* ObjectName.*", Effect{Role: Pure}},
	},
	clientGo + "dynamic/dynamiclister":   untypedLister,
	clientGo + "metadata/metadatalister": untypedLister,
	clientGo + "tools/clientcmd":         {{"BuildConfigFrom* NewNonInteractive* NewDefaultClientConfigLoadingRules", Effect{Role: Cluster}}},
	clientGo + "rest":                    {{"InClusterConfig", Effect{Role: Cluster}}},

	runtimeGo: {
		{"CreateOrUpdate", createOrUpdate}, {"CreateOrPatch", createOrPatch}, ownerRows,
		{"NewControllerManagedBy", Effect{Role: Setup}},
		{"GetConfig*", Effect{Role: Cluster}},
		{"NewManager", Effect{Role: Manager}},
		{"LoggerFrom LoggerInto", Effect{Role: Log}},
	},
	runtimeGo + "/pkg/cache/cacheapi": {{"FieldIndexer.IndexField", Effect{Role: Visit}}},
	crClient: {
		{"*.Status", Effect{Role: SubResource, Endpoint: Status}},
		{"*.SubResource", Effect{Role: SubResource, Endpoint: Other}},
		{"New NewWithWatch", Effect{Role: LiveClient}},
		{"NewDryRunClient", Effect{Role: DryRunClient}},
		{"WithFieldOwner WithFieldValidation NewNamespacedClient", Effect{Role: Identity}},
		{"MergeFrom MergeFromWithOptions", Effect{Role: MergeFrom}},
		{"StrategicMergeFrom", Effect{Role: MergeFrom, Traits: Strategic}},
		{"RawPatch ConstantPatch", Effect{Role: RawPatch}},
		{"IgnoreNotFound IgnoreAlreadyExists", Effect{Role: Wrap}},
		{"FieldIndexer.IndexField", Effect{Role: Visit}},
		{"ApplyConfigurationFromUnstructured", Effect{Role: Identity}},
		{"ObjectKeyFromObject", Effect{Role: Inspect, Path: Meta + ".Name"}},
		{"*.Scheme *.RESTMapper *.GroupVersionKindFor *.IsObjectNamespaced *.Data", Effect{Role: Pure}},
		// Rows by name serve releases, and stubs, whose options do not give the shape away.
		{"SubResourceWriter.Update StatusWriter.Update", Effect{Role: Write, Verb: Update, Endpoint: Status, Traits: Conflicts | Refreshes}},
		{"SubResourceWriter.Patch StatusWriter.Patch", Effect{Role: Write, Verb: Patch, Endpoint: Status, Traits: Refreshes}},
		{"SubResourceWriter.Apply", Effect{Role: Write, Verb: Apply, Endpoint: Status}},
		{"SubResourceWriter.Create", Effect{Role: Write, Verb: Create, Endpoint: Other}},
		{"*.Update", Effect{Role: Write, Verb: Update, Traits: Conflicts | Refreshes}},
		{"*.Patch", Effect{Role: Write, Verb: Patch, Traits: Refreshes}},
		{"*.Create", Effect{Role: Write, Verb: Create, Traits: Refreshes}},
		{"*.Apply", Effect{Role: Write, Verb: Apply}},
		{"*.Delete *.DeleteAllOf", Effect{Role: Write, Verb: Delete}},
		{"SubResourceReader.Get", Effect{Role: Read, Object: 2}},
		{"WithSubResourceBody", Effect{Role: Pure}},
		{"*.Get", Effect{Role: Read, Traits: MaybeCached}},
		{"*.List", Effect{Role: Read, Verb: List, Traits: MaybeCached}},
	},
	crClient + "/apiutil":      {{"GVKForObject", Effect{Role: Measure}}},
	crClient + "/config":       {{"GetConfig*", Effect{Role: Cluster}}},
	crClient + "/fake":         {{"New* ClientBuilder.*", Effect{Role: FakeClient}}},
	runtimeGo + "/pkg/cluster": {{"*.GetAPIReader", Effect{Role: LiveClient}}},
	runtimeGo + "/pkg/manager": {{"New", Effect{Role: Manager}}, {"*.GetAPIReader", Effect{Role: LiveClient}}},
	runtimeGo + "/pkg/controller/controllerutil": {
		{"CreateOrUpdate", createOrUpdate}, {"CreateOrPatch", createOrPatch}, ownerRows,
		{"AddFinalizer* RemoveFinalizer*", Effect{Role: Edit, Path: Finalizers}},
		{"ContainsFinalizer", Effect{Role: Inspect, Path: Finalizers}},
		{"HasControllerReference", Effect{Role: Inspect, Path: OwnerReferences}},
		{"HasOwnerReference", Effect{Role: Inspect, Path: ".[]", Object: 1}}, // it is handed the list, and then the owner
	},
	runtimeGo + "/pkg/builder": {
		{"ControllerManagedBy TypedControllerManagedBy SimpleController", Effect{Role: Setup}},
		{"*WebhookBuilder.*", Effect{Role: Pure}},
		{"*Builder.For *Builder.ForType", Effect{Role: Watch, Traits: Primary}},
		{"*Builder.Owns *Builder.Watches*", Effect{Role: Watch}},
		{"*Builder.WithEventFilter", Effect{Role: Filter}},
		{"*Builder.Complete *Builder.Build", Effect{Role: Register}},
		{"*Builder.*", Effect{Role: Setup}},
		{"WithPredicates", Effect{Role: Pure}},
	},
	runtimeGo + "/pkg/controller": {
		{"New NewTyped NewUnmanaged NewTypedUnmanaged", Effect{Role: Register}},
		{"*Controller.Watch", Effect{Role: Watch}},
	},
	runtimeGo + "/pkg/controller/priorityqueue": {
		{"PriorityQueue.GetWithPriority", Effect{Role: Dequeue}},
		{"PriorityQueue.AddWithOpts", Effect{Role: Requeue}},
	},
	runtimeGo + "/pkg/predicate": {
		{"NewPredicateFuncs NewTypedPredicateFuncs LabelSelectorPredicate", Effect{Role: Predicate}},
		{"And Or Not", Effect{Role: Pure}},
	},
	runtimeGo + "/pkg/handler":           {{"EnqueueRequestsFromMapFunc TypedEnqueueRequestsFromMapFunc", Effect{Role: Visit}}},
	runtimeGo + "/pkg/source":            {{"*", Effect{Role: Pure}}},
	runtimeGo + "/pkg/reconcile":         {{"TerminalError", Effect{Role: Terminal}}, {"AsReconciler", Effect{Role: Pure}}, {"Result.IsZero", Effect{Role: Pure}}},
	runtimeGo + "/pkg/webhook/admission": {{"Decoder.Decode", Effect{Role: Admitted}}},

	libraryGo + "controller/factory": {
		{"New", Effect{Role: Setup}},
		{"Factory.WithSync", Effect{Role: Register}},
		{"Factory.WithInformers* Factory.WithFilteredEventsInformers* Factory.WithNamespaceInformer", Effect{Role: Watch}},
		{"Factory.WithSyncDegradedOnError", Effect{Role: Setup, Kind: operatorKind, Verb: Apply, Endpoint: Status, Traits: SkipsNoop}},
		{"Factory.*", Effect{Role: Setup}},
	},
	libraryGo + "operator/resource/resourceapply": {
		{"ApplyDirectly", Effect{Role: Write, Verb: Ensure, Traits: SkipsNoop | Merges}},
		{"Apply* Sync*", Effect{Role: Write, Verb: Ensure, Traits: Conflicts | SkipsNoop | Merges}},
		{"Delete*", Effect{Role: Write, Verb: Delete}},
	},
	libraryGo + "operator/v1helpers": {
		{"UpdateStatus UpdateStaticPodStatus", Effect{Role: Write, Kind: operatorKind, Verb: Ensure, Endpoint: Status, Traits: SkipsNoop | Retries | EditsStatus}},
		{"UpdateSpec EnsureFinalizer RemoveFinalizer", Effect{Role: Write, Kind: operatorKind, Verb: Ensure, Traits: SkipsNoop | Retries}},
		{"*OperatorClient*.Update*Status", Effect{Role: Write, Kind: operatorKind, Verb: Update, Endpoint: Status, Traits: Conflicts}},
		{"*OperatorClient*.Update*Spec", Effect{Role: Write, Kind: operatorKind, Verb: Update, Traits: Conflicts}},
		{"*OperatorClient*.Apply*Status", Effect{Role: Write, Kind: operatorKind, Verb: Apply, Endpoint: Status, Traits: SkipsNoop}},
		{"*OperatorClient*.Apply*Spec", Effect{Role: Write, Kind: operatorKind, Verb: Apply, Traits: SkipsNoop}},
		{"*OperatorClient*.Patch*Status", Effect{Role: Write, Kind: operatorKind, Verb: Patch, Endpoint: Status}},
		{"*OperatorClient*.Get*State*", Effect{Role: Read, Kind: operatorKind}},
		{"*OperatorClient*.EnsureFinalizer *OperatorClient*.RemoveFinalizer", Effect{Role: Write, Kind: operatorKind, Verb: Ensure, Traits: Conflicts | SkipsNoop}},
		{"*OperatorClient*.Informer", Effect{Role: Informer, Kind: operatorKind}},
		{"SetOperatorCondition SetCondition RemoveOperatorCondition RemoveCondition", Effect{Role: Condition}},
		{"NewMultiLineAggregate", Effect{Role: Aggregate}},
	},
	libraryGo + "operator/resourcesynccontroller": {
		{"*.SyncConfigMap* *.SyncPartialConfigMap", Effect{Role: Mirror, Kind: "k8s.io/api/core/v1.ConfigMap"}},
		{"*.SyncSecret* *.SyncPartialSecret", Effect{Role: Mirror, Kind: "k8s.io/api/core/v1.Secret"}},
	},
	libraryGo + "config/clusteroperator/v1helpers": {{"SetStatusCondition RemoveStatusCondition", Effect{Role: Condition}}},

	clusterAPI + "patch":                                 patchHelper,
	clusterAPI + "deprecated/v1beta1/patch":              patchHelper,
	"github.com/fluxcd/pkg/runtime/patch":                patchHelper,
	clusterAPI + "conditions":                            conditionRows,
	clusterAPI + "deprecated/v1beta1/conditions":         conditionRows,
	clusterAPI + "deprecated/v1beta1/conditions/v1beta2": conditionRows,
	clusterAPI + "conditions/v1beta2":                    conditionRows,
	clusterAPI + "conditions/deprecated/v1beta1":         conditionRows,
	"github.com/fluxcd/pkg/runtime/conditions":           conditionRows,
	clusterAPI + "predicates":                            {{"ResourceIsChanged Resource*FilterLabel ResourceNotPaused", Effect{Role: Predicate}}},

	crossplane + "pkg/resource": {
		{"APIPatchingApplicator.Apply", Effect{Role: Write, Verb: Patch, Traits: Refreshes}},
		{"APIUpdatingApplicator.Apply", Effect{Role: Write, Verb: Ensure, Traits: Conflicts | Refreshes}},
		{"Applicator.Apply ApplicatorWithRetry.Apply", Effect{Role: Write, Verb: Patch, Traits: Refreshes}},
		{"*Finalizer.AddFinalizer *Finalizer.RemoveFinalizer", Effect{Role: Write, Verb: Ensure, Traits: Conflicts | SkipsNoop | Refreshes}},
		{"UpdateFn *MustBeControllableBy StoreCurrentRV", Effect{Role: Measure}},
		{"DesiredStateChanged", Effect{Role: Predicate}},
	},
	crossplane + "pkg/errors":                       append([]row{{"SilentlyRequeueOnConflict", Effect{Role: Requeue}}, {"WithSilent*", Effect{Role: Pure}}}, errorRows...),
	crossplane + "apis/common/v1":                   conditionedStatus,
	crossplane + "apis/common":                      conditionedStatus,
	"github.com/crossplane/crossplane/apis/core/v2": conditionedStatus,

	"github.com/banzaicloud/k8s-objectmatcher/patch": objectMatcher,
	"github.com/cisco-open/k8s-objectmatcher/patch":  objectMatcher,

	"knative.dev/pkg/reconciler": {
		{"RetryUpdateConflicts", Effect{Role: Retry, Traits: OnConflict}},
		{"RetryErrors RetryTestErrors", Effect{Role: Retry}},
		{"NewEvent", Effect{Role: Terminal}}, // the generated reconciler records it, and returns nil
	},
	"knative.dev/pkg/controller": {
		{"NewSkipKey", Effect{Role: Terminal}},
		{"NewPermanentError", Effect{Role: Terminal, Traits: OnConflict}}, // the work queue looks for a conflict first, and requeues it
		{"NewRequeue*", Effect{Role: NewError}},
		{"Impl.Enqueue* Impl.GlobalResync Impl.FilteredGlobalResync", Effect{Role: Requeue}},
		{"Is*", Effect{Role: ErrorTest}},
	},
	"knative.dev/pkg/apis": {
		{"ConditionSet.Manage", Effect{Role: Manages}},
		{"ConditionManager.Set* ConditionManager.Mark* ConditionManager.Initialize* ConditionManager.Clear*", Effect{Role: Condition, Path: ".Conditions"}},
		{"ConditionManager.GetTopLevelCondition ConditionManager.IsHappy", Effect{Role: Inspect, Path: ".Conditions"}},
	},

	"github.com/rancher/wrangler/pkg/apply": {{"Apply.Apply Apply.ApplyObjects", Effect{Role: Write, Verb: Patch, Traits: SkipsNoop}}, {"Apply.PurgeOrphan", Effect{Role: Write, Verb: Delete}}},
	"github.com/rancher/wrangler/pkg/condition": {
		{"Cond.Set* Cond.Message Cond.Reason Cond.True Cond.False Cond.Unknown Cond.LastUpdated Cond.CreateUnknownIfNotExists", Effect{Role: Condition, Path: Conditions, Object: 1}},
	},
	"github.com/rancher/wrangler/pkg/generic": {
		{"*.OnChange *.OnRemove", Effect{Role: Register, Traits: Primary}},
		{"*.Enqueue *.EnqueueAfter", Effect{Role: Requeue}},
		{"*Cache*.Get", Effect{Role: Read, Traits: Cached | Shared}},
		{"*Cache*.List *Cache*.GetByIndex", Effect{Role: Read, Verb: List, Traits: Cached | Shared}},
	},
}

// IsClientMethod reports whether a method is one that projects write to give library-go a client.
func IsClientMethod(name string) bool {
	return hasPrefix(name, "UpdateOperatorStatus", "UpdateOperatorSpec", "UpdateStaticPodOperator")
}
