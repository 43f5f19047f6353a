package catalog

import "strings"

const predicates = runtimeGo + "/pkg/predicate."

// The events that controller-runtime hands to predicates and handlers. Their objects are the cache's own.
var (
	eventTypes   = Names{runtimeGo + "/pkg/event.*"}
	UpdateEvents = Names{runtimeGo + "/pkg/event.UpdateEvent", runtimeGo + "/pkg/event.TypedUpdateEvent"}
)

// The fields of those events.
const (
	EventObject = ".Object"
	EventOld    = ".ObjectOld"
	EventNew    = ".ObjectNew"
)

// IsCacheEvent reports whether a type is an event that comes from an informer. A generic event comes from the project itself.
func IsCacheEvent(typeName string) bool {
	return eventTypes.Has(typeName) && !strings.HasSuffix(typeName, "GenericEvent")
}

// How predicates are put together and handed over.
var (
	AnyPredicate    = Names{predicates + "Or"}
	NotPredicate    = Names{predicates + "Not"}
	AllPredicates   = Names{predicates + "And", runtimeGo + "/pkg/builder.WithPredicates"}
	EventSources    = Names{runtimeGo + "/pkg/source.*"}
	TakesPredicates = Names{runtimeGo + "/*"}
	WatchOptions    = Names{runtimeGo + "/pkg/builder.Predicates", runtimeGo + "/pkg/builder.ForOption", runtimeGo + "/pkg/builder.OwnsOption", runtimeGo + "/pkg/builder.WatchesOption"}
	EventFuncs      = Names{predicates + "Funcs", predicates + "TypedFuncs", runtimeGo + "/pkg/handler.Funcs", runtimeGo + "/pkg/handler.TypedFuncs"}
)

// GenericEvent is the event that only controller-runtime's predicates and handlers have a method for.
const GenericEvent = "Generic"

// changePredicates lists the libraries' predicates that let an update through when one of some fields has changed.
var changePredicates = map[string][]string{
	predicates + "GenerationChangedPredicate":       {Generation},
	predicates + "AnnotationChangedPredicate":       {Annotations},
	predicates + "LabelChangedPredicate":            {Labels},
	predicates + "ResourceVersionChangedPredicate":  {ResourceVersion},
	crossplane + "pkg/resource.DesiredStateChanged": {Generation, Annotations, Labels},
}

// Generation is the path of the field that counts changes to what an object asks for.
const Generation = Meta + ".Generation"

// ComparedBy returns the fields that a library's predicate compares, given the name of its type or its constructor.
func ComparedBy(name string) []string {
	return changePredicates[strings.Replace(unversioned(name), ".Typed", ".", 1)]
}

// Other ways to the memory of a cache.
var (
	NoCopyOption         = Names{crClient + ".UnsafeDisableDeepCopyOption"}
	ContentConverters    = Names{machinery + "runtime.UnstructuredConverter.ToUnstructured", machinery + "runtime.unstructuredConverter.ToUnstructured"}
	LendingRegistrations = Names{"*.OnChange", "*.OnRemove"} // Wrangler's: the handler gets the object that the cache holds
	GenericListers       = Names{clientGo + "tools/cache.Generic*"}
)

// The fields that go with them.
const (
	NoCopyField  = ".UnsafeDisableDeepCopy.*"
	ContentField = ".Object" // of an Unstructured
)

// What a registration says besides its watches, and the libraries that come with controllers of their own.
var (
	ControllerNamers = Names{libraryGo + "controller/factory.Factory.ToController", runtimeGo + "/pkg/builder.TypedBuilder.Named", runtimeGo + "/pkg/builder.Builder.Named"}
	Resyncs          = Names{libraryGo + "controller/factory.Factory.Resync*"}
	StockLibraries   = Names{libraryGo + "*"}
)
