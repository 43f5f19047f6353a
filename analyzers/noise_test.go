package analyzers_test

import (
	"fmt"
	"slices"
	"strings"
)

// noise is something that real controllers have, and that must change no verdict.
type noise string

const (
	gate           noise = "health gate"
	fallback       noise = "fallback branch"
	event          noise = "event"
	secondCaller   noise = "second caller"
	renamed        noise = "renamed helper"
	implementation noise = "one more implementation"
	earlyReturn    noise = "unrelated early return"
	requeue        noise = "unrelated requeue"

	// See rewrites.
	splitBranches    noise = "if/else split into two ifs"
	invertedBranches noise = "inverted branches"
	swappedOperands  noise = "swapped operands"
	pureHelper       noise = "values passed through a pure helper"
	misleadingNames  noise = "misleading function names"
)

var noises = []noise{
	gate, fallback, event, secondCaller, renamed, implementation, earlyReturn, requeue,
	splitBranches, invertedBranches, swappedOperands, pureHelper, misleadingNames,
}

// failure is a noise that does change the verdict on a check's wrong case, or on its right one.
type failure struct {
	check string
	noise noise
	wrong bool
}

// knownFailures gives the reason for each. TestRearranged fails once one of them passes.
var knownFailures = map[failure]string{

	{"rawupdate/masked-conflict", secondCaller, true}: "rightly an error, and no note, since that caller has no work queue behind it",
}

// frame is the code around a shape. Its text calls the function sync where it says $CALL, and declares it where it says $SYNC.
type frame struct {
	text         string
	params, args string // of sync
	start        string // the first statements of sync, which leave a client c and a Widget w
}

const recordEvent = `Recorder.Event(w, corev1.EventTypeNormal, "Syncing", "a step is done")`

// unrelatedRequeues replaces the return statement of a reconciler.
const unrelatedRequeues = `if req.Namespace == "staging" {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	if err := $CALL; err != nil {
		return ctrl.Result{}, err
	}
	if req.Name == "canary" {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, nil`

// around returns the declarations of a package in which sync ends with the given statements.
func (f frame) around(body string, with []noise) string {
	name, first, decls := "sync", "", ""
	if slices.Contains(with, renamed) {
		name = "updateIfChanged"
	}
	call := fmt.Sprintf("%s(%s)", name, f.args)
	entry := call
	for _, n := range with {
		switch n {
		case gate:
			decls += "var Healthy func(name string) bool\n"
			first += "if !Healthy(w.Name) {\nreturn nil\n}\n"
		case earlyReturn:
			first += "if w.Labels[\"example.com/hold\"] == \"true\" {\nreturn nil\n}\n"
		case requeue:
			f.text = strings.Replace(f.text, "return ctrl.Result{}, $CALL", unrelatedRequeues, 1)
		case fallback:
			first += `if w.Spec.Image == "" {
				return client.IgnoreNotFound(c.Delete(ctx, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}))
			}` + "\n"
		case event:
			decls += "var Recorder record.EventRecorder\n"
			first += recordEvent + "\n"
		case secondCaller:
			decls += fmt.Sprintf("func Repair(%s) error { return %s }\n", f.params, call)
		case implementation:
			entry = fmt.Sprintf("Strategy.Run(%s)", f.args)
			decls += fmt.Sprintf(`var Strategy interface{ Run(%[1]s) error }
				type (Active struct{}; Idle struct{})
				func (Active) Run(%[1]s) error { return %[2]s }
				func (Idle) Run(%[1]s) error { return nil }`+"\n", f.params, call)
		}
	}
	sync := fmt.Sprintf("func %s(%s) error {\n%s\n%s%s\n}\n", name, f.params, f.start, first, body)
	return strings.NewReplacer("$CALL", entry, "$SYNC", sync).Replace(f.text) + decls
}
