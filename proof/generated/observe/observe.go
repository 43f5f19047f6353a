// Package observe runs generated reconcilers against a server, and records what they do.
// It knows which fields each one sets, and nothing else of its code.
package observe

import (
	"encoding/json"
	"errors"
	"os"
	"strconv"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/fixtures/clientset"

	"github.com/conflictlint/conflictlint/proof/cluster"
	"github.com/conflictlint/conflictlint/proof/stage"
	"github.com/conflictlint/conflictlint/proof/widgets"
)

const (
	early, late = 3, 6 // passes that a program gets to settle in, and passes that are then counted
	together    = 100  // programs that run at one time; they mostly wait for the next second
)

// Subject is a compiled program.
type Subject struct {
	Setup func(mgr ctrl.Manager, widgets clientset.Interface, kube kubernetes.Interface, enabled bool) error
	Kind  string   // of the object that it changes
	Path  []string // of the field that it sets
	Mark  []string // of a second, if its guard keeps a record

	Lists   bool // whether it needs Secrets to list
	Retries bool // whether it has a retry of its own, which a conflict should put to the test
}

// Observation is what a program did.
type Observation struct {
	Stored   bool // its change was on the server when it first came to rest, or after all its passes
	AtOnce   bool // it was there after the first pass
	Unmarked bool // the record for its guard never got there

	// Of the late passes, each of which was brought by an event or else by a resync:
	Sending  int // sent a write
	Changing int // changed an object
	Waking   int // changed an object, and so brought the next pass
	Failing  int // returned an error

	Conflicts int    // writes that conflicted, though there was no rival
	Refused   int    // writes that the server refused
	Error     string // of the first pass that failed

	// If the change is stored, the program is run again, with a mishap at the last write of the pass that stored it.
	AfterFailure, AfterRival *Mishap
}

// Mishap is what a program did when one write went wrong.
type Mishap struct {
	Noticed bool // the pass returned an error
	AtOnce  bool // that pass stored the change
	Stored  bool // the change was on the server when it came to rest
}

// All observes each subject in a namespace of its own, and saves the observations, in the same order, as JSON.
func All(t *testing.T, subjects []Subject, file string) {
	server := cluster.Start(t, cluster.Options{Kinds: widgets.Kinds(), Flags: map[string]string{"enable-priority-and-fairness": "false"}})
	seen := make([]Observation, len(subjects))
	slots := make(chan struct{}, together)
	var running sync.WaitGroup
	for i, subject := range subjects {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			t.Run(strconv.Itoa(i), func(t *testing.T) { seen[i] = start(t, server, subject).observe() })
		})
	}
	running.Wait()
	text, err := json.Marshal(seen)
	cluster.Must(t, err)
	cluster.Must(t, os.WriteFile(file, text, 0o666))
}

// run is a subject on its stage.
type run struct {
	*stage.Stage
	Subject
	t    *testing.T
	name string // of the present Widget and its child
	old  string // the field's first value
}

func start(t *testing.T, server *cluster.Cluster, subject Subject) *run {
	r := &run{Stage: stage.New(t, server, stage.Options{Scheme: widgets.Scheme}), Subject: subject, t: t}
	typed, err := widgets.Clientset(r.Config)
	cluster.Must(t, err)
	kube, err := kubernetes.NewForConfig(r.Config)
	cluster.Must(t, err)
	if subject.Lists {
		r.createSecrets()
	}
	r.createObjects("calm")
	r.Start(func(mgr ctrl.Manager) error { return subject.Setup(mgr, typed, kube, true) })
	return r
}

func (r *run) observe() Observation {
	var o Observation
	rested, sent, decisive := false, 0, 0
	for pass := range early + late {
		// In a busy cluster two passes fall in different seconds, which matters to a time that is sent in whole ones.
		time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(time.Second)))
		if r.AtRest() {
			rested = true
			r.Resync()
		}
		r.Pass()
		writes, err := stage.Count(r.Writes()), r.lastError()
		sent += writes.Sent
		o.Conflicts += writes.Conflicts
		o.Refused += writes.Refused
		if !rested && !o.Stored && r.isStored() {
			o.Stored, o.AtOnce, decisive = true, pass == 0, sent
		}
		if err != nil && o.Error == "" {
			o.Error = err.Error()
		}
		if pass >= early {
			count(&o.Sending, writes.Sent > 0)
			count(&o.Changing, writes.Stored > 0)
			count(&o.Waking, writes.Stored > 0 && err == nil && !r.AtRest())
			count(&o.Failing, err != nil)
		}
	}
	o.Unmarked = r.Mark != nil && r.field(r.Mark) == "null"
	if o.Stored {
		o.AfterFailure = r.disturb("failure", decisive, func() error { return errors.New("the server is unwell") })
		if r.Retries {
			o.AfterRival = r.disturb("rival", decisive, r.touch)
		}
	}
	return o
}

func count(n *int, happened bool) {
	if happened {
		*n++
	}
}

func (r *run) lastError() error {
	passes := r.Passes()
	return passes[len(passes)-1]
}

// disturb starts again with new objects, and takes a step before the program's nth write.
func (r *run) disturb(name string, nth int, step func() error) *Mishap {
	r.deleteWidget()
	r.Settle(early)
	r.BeforeWrites(func(stage.Write) error {
		if nth--; nth == 0 {
			return step()
		}
		return nil
	})
	r.createObjects(name)
	var m *Mishap
	for pass := 0; pass < early+late && r.Pass(); pass++ {
		if m == nil && nth <= 0 {
			m = &Mishap{Noticed: r.lastError() != nil, AtOnce: r.isStored()}
		}
		if m != nil && r.isStored() {
			m.Stored = true
			break
		}
	}
	nth = 0 // the step is not to come in a later run
	return m
}
