package catalog

// ErrorLog is how the names of the functions start that log at the level of an error.
const ErrorLog = "Error"

// What libraries do with errors, beyond what a row can say.
var (
	// ErrorEvents make an error that Knative's reconciler records and turns into nil, unless something wraps it.
	ErrorEvents = Names{"knative.dev/pkg/reconciler.NewEvent"}
	// MarkedRetries repeat only an error that has been through one of RetryMarks.
	MarkedRetries = Names{"github.com/sethvargo/go-retry.*"}
	RetryMarks    = Names{"github.com/sethvargo/go-retry.RetryableError"}
	// FlatFormatters take %w for no verb. Their packages have a Wrap.
	FlatFormatters = Names{"github.com/pkg/errors.Errorf", "emperror.dev/errors.Errorf"}
	// BatchWrites return no error, but a list of results that each hold one.
	BatchWrites = Names{"*/resourceapply.ApplyDirectly", "*/resourceapply.DeleteAll"}
	// GroupWaits wait for the goroutines of a group, and return their errors.
	GroupWaits = Names{"golang.org/x/sync/errgroup.Group.Wait", "github.com/hashicorp/go-multierror.Group.Wait"}
	// PlainWaits only wait for them.
	PlainWaits = Names{"sync.WaitGroup.Wait"}
)

// What decides which resourceVersion a write carries.
var (
	BodyOption       = Names{"*/client.WithSubResourceBody"} // its argument is sent, and refreshed, in place of the object
	WholeObjectPatch = Names{"*/client.Merge"}
)

// MakesError reports whether a call with the role puts its arguments in the text of the error that it returns.
func MakesError(role Role) bool {
	return role == NewError || role == Errorf || role == Wrap || role == Aggregate
}
