package catalog

import "strings"

const ginkgo = "github.com/onsi/ginkgo"

// What decides whether, and how often, Ginkgo runs a spec.
var (
	// AttemptDecorators are the types of the decorator that gives a spec, or each spec of a container, a number of attempts.
	AttemptDecorators = Names{"*.FlakeAttempts"}
	// PendingDecorators are the types of the decorator that keeps a spec or a container from running.
	PendingDecorators = Names{"*.PendingType", "*.pendingType"}
)

// AttemptsField is the field of Ginkgo's suite configuration that gives every spec a number of attempts.
const AttemptsField = "FlakeAttempts"

// IsGinkgo reports whether the package at path is part of Ginkgo.
func IsGinkgo(path string) bool { return Under(Unvendor(path), []string{ginkgo}) }

// IsPendingNode reports whether the Ginkgo function called name declares a spec or a container that never runs.
func IsPendingNode(name string) bool {
	return len(name) > 1 && strings.ContainsRune("PX", rune(name[0])) &&
		Names{"Describe*", "Context", "When", "It", "Specify"}.Has(name[1:])
}

// IsTestEntry reports whether go test calls the top-level function called name.
func IsTestEntry(name string) bool { return hasPrefix(name, "Test", "Benchmark", "Fuzz", "Example") }

// What starts a controller, and what feeds its queue.
var (
	Managers      = Names{runtimeGo + "/pkg/manager.Manager"}
	ManagerStarts = Names{
		runtimeGo + "/pkg/manager.Manager.Start", runtimeGo + "/pkg/manager.Runnable.Start",
		runtimeGo + "/pkg/controller.Controller.Start", runtimeGo + "/pkg/controller.TypedController.Start",
	}
	ChildWatches     = Names{"*Builder.Owns"}
	IdentityHandlers = Names{runtimeGo + "/pkg/handler.EnqueueRequestForObject", runtimeGo + "/pkg/handler.TypedEnqueueRequestForObject"}
	WorkQueues       = Names{clientGo + "util/workqueue.*"}
	QueueFactories   = Names{clientGo + "util/workqueue.New*"}
)

// CreateEvent is the event that controller-runtime's predicates and handlers get for a new object.
const CreateEvent = "Create"

// StringTests maps the library's tests on two strings to their implementations.
var StringTests = map[string]func(a, b string) bool{
	"strings.HasPrefix": strings.HasPrefix, "strings.HasSuffix": strings.HasSuffix,
	"strings.Contains": strings.Contains, "strings.EqualFold": strings.EqualFold,
}
