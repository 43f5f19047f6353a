package catalog

// Effect says what a call does. Which fields matter depends on Role.
type Effect struct {
	Role     Role
	Verb     Verb
	Endpoint Endpoint
	Traits   Trait
	Kind     string // where the signature tells it
	Path     string // the field that an accessor or helper touches

	First   Slot // the first argument that is neither receiver nor context
	Object  Slot // the API object
	Func    Slot // the last function
	Patch   Slot // a controller-runtime Patch, or the bytes of a typed one
	Options Slot
	Rest    Slot // the variadic arguments
}

// Slot is one more than the index of an argument, with the receiver first. Zero is none.
type Slot uint8

// Role is the family of an Effect.
type Role uint8

// Roles about the API server.
const (
	Unknown     Role = iota
	Write            // sends Object
	Read             // fetches one object or a list, into Object if there is one
	SubResource      // makes a client for a subresource: the status, or the one that First names
	LiveClient       // makes a client with no cache
	DryRunClient
	FakeClient
	Manager   // makes a controller manager
	Cluster   // loads the address of a real cluster
	MergeFrom // makes a patch from the difference to Object
	RawPatch
	NewHelper // makes a patch helper, which copies Object at once
	Admitted  // yields the object under admission

	// Roles about values.

	Pure      // the result derives from the arguments, which stay as they are
	Measure   // like Pure, but the result keeps neither order nor time
	Identity  // the result is First, or the receiver if there is no First
	Pointer   // the result points to First
	Items     // the result is the Items of the list in First
	Get       // the result is Path of the receiver
	Set       // First is stored in Path of the receiver
	Edit      // the arguments are merged into Path of Object; the result tells whether that changed it
	Inspect   // the result derives from Path of Object
	Condition // Edit for a condition, whose time moves only on a transition
	Manages   // the result stands for the part of First that holds its conditions
	Copy      // the result is a deep copy of the receiver
	CopyInto
	Clone   // the result is a new map or slice with the elements of First
	Merge   // the elements of the second argument are put into the first
	Feed    // the other arguments are appended to the first: a hash, a buffer
	Decode  // the last argument is filled from the others
	Builder // an apply configuration's With method
	Compare
	Guard // the result tells whether a write is needed
	Sort
	Shuffle
	MapOrder // the result lists a map in no fixed order
	Clock
	Random
	Element  // the result points to an element of First, or is nil
	Rounds   // the result is the receiver, a time or a duration, in multiples of First
	Defaults // applies server defaults to Object

	// Roles about errors.

	NewError
	Errorf    // wraps the operands of %w and flattens the others
	Wrap      // keeps the error in First recognisable, and nil as nil
	Aggregate // keeps the errors, but hides them from IsConflict
	Terminal  // tells the work queue not to retry
	ErrorTest // asks for one particular error
	Log
	Exit
	Assert // a test's assertion about First

	// Roles about control.

	Retry     // calls Func again after a failure
	Timer     // calls Func again and again
	Spawn     // runs Func in a goroutine, and collects its error
	Sleep     // waits
	Requeue   // asks for another pass
	Dequeue   // takes an item from a work queue
	Expect    // consults or raises a controller's expectations
	Setup     // starts or adjusts a registration; with a Verb, it has the framework send that write after each pass
	Watch     // adds a watch to the receiver's registration
	Filter    // adds predicates to all watches of the receiver's registration
	Register  // names the reconciler
	Mirror    // has the receiver, a controller, keep the object that First names a copy of another
	Informer  // yields an informer for Kind
	OnEvent   // adds event handlers to an informer
	Visit     // calls Func with objects that belong to a cache
	Predicate // a predicate that the library provides

	RecordWrite // records the resourceVersion of a write, for CheckCache
	CheckCache  // fails until the informer caches have observed each recorded write
)

// Verb is the kind of request.
type Verb uint8

// The verbs. Ensure is a helper that reads, merges, and then creates or updates.
const (
	NoVerb Verb = iota
	Create
	Update
	Patch
	Apply
	Delete
	Ensure
	List
)

func (v Verb) String() string {
	return [...]string{"", "create", "update", "patch", "apply", "delete", "update", "list"}[v]
}

// Endpoint is the part of an object that a write stores.
type Endpoint uint8

// The endpoints.
const (
	Main Endpoint = iota
	Status
	Both  // a helper that sends each part to its endpoint
	Other // another subresource, or one that is not known
)

func (e Endpoint) String() string {
	return [...]string{"main", "status", "main and status", "other"}[e]
}

// Trait is a set of properties of an Effect.
type Trait uint32

// The traits.
const (
	Conflicts   Trait = 1 << iota // a write that fails if the object has moved on
	Refreshes                     // a write that replaces its argument with the reply
	SkipsNoop                     // a write that is not sent when nothing differs
	Retries                       // a write that handles its own conflicts
	Mutates                       // a write that reads into Object and then calls Func
	Merges                        // a write that merges Object into the live one
	Strategic                     // a patch that merges lists
	Cached                        // a read from a cache
	Shared                        // a read whose result is the cache's own memory
	Borrows                       // a read whose result shares its maps, slices and pointers with the cache
	MaybeCached                   // a read whose client decides
	ByShape                       // recognised by signature: a body, where there is one, knows better
	Weak                          // ByShape, and so do the bodies of an interface's implementations
	Tentative                     // a write only if a reconciler reaches it
	OnConflict                    // a retry, test or wrapper that singles out conflicts
	OnPredicate                   // a retry whose first function picks the errors
	Polls                         // a retry that repeats on (false, nil)
	Asserts                       // a retry that is a test's assertion
	Subset                        // a comparison that ignores unset fields
	AsSet                         // a comparison that ignores order
	Fine                          // a time finer than a second
	Primary                       // the watch on the kind that is reconciled
	Fatal                         // an assertion or log that ends the test or the process
	HasStatus                     // the client has an UpdateStatus, so the kind may have a status subresource
	Matches                       // an assertion whose matcher comes in a later call
	Fills                         // a pure call that also writes its result into First, or an unknown one that may write through any argument
	FillsLast                     // a pure call that also writes what it gets from First into its last argument
	EditsStatus                   // a write that reads an object, and hands its status to each of its functions
	Stub                          // part of a home-made client, whose body is beside the point
)

// Is reports whether the effect has any of the traits.
func (op *Effect) Is(t Trait) bool { return op.Traits&t != 0 }
