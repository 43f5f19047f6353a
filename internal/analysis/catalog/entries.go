package catalog

import (
	"go/types"
	"slices"
	"strings"
)

// Entry is a way in which a framework calls a project's code.
type Entry uint8

// The entries.
const (
	NoEntry     Entry = iota
	Reconciles        // a work queue calls it, and retries its error
	SavesStatus       // likewise, and then saves the status of the object that it was handed
	Admits            // it may change an object under admission
	RunsOnce          // a command or a start-up step: nothing retries its error
)

// EntryOf recognises the functions that frameworks call, by name and signature.
func EntryOf(name string, sig *types.Signature) Entry {
	var params []string
	for p := range sig.Params().Variables() {
		params = append(params, TypeName(p.Type()))
	}
	results := sig.Results()
	fails := results.Len() > 0 && IsError(results.At(results.Len()-1).Type())
	isMethod := sig.Recv() != nil
	switch {
	case isMethod && (name == "ReconcileKind" || name == "FinalizeKind") && fails:
		return SavesStatus
	case name == "Reconcile", isMethod && name == "ObserveKind" && fails,
		fails && results.Len() == 2 && len(params) > 0 && len(params) <= 2 && IsResult(results.At(0).Type()) && strings.HasSuffix(params[len(params)-1], "/reconcile.Request"),
		fails && results.Len() == 1 && len(params) == 2 && params[1] == libraryGo+"controller/factory.SyncContext":
		return Reconciles
	case name == "Admit" && slices.Contains(params, "k8s.io/apiserver/pkg/admission.Attributes"),
		isMethod && name == "Default" && fails && len(params) == 2,
		slices.Contains(params, runtimeGo+"/pkg/webhook/admission.Request") && results.Len() == 1 && Short(TypeName(results.At(0).Type())) == "Response":
		return Admits
	case !isMethod && (name == "main" || name == "init"),
		len(params) == 2 && params[0] == "github.com/spf13/cobra.Command":
		return RunsOnce
	}
	return NoEntry
}

// EntryAs returns the entry that a function becomes when it is converted to the named type.
func EntryAs(typeName string) Entry {
	if typeName == runtimeGo+"/pkg/manager.RunnableFunc" {
		return RunsOnce
	}
	return NoEntry
}
