// Package symptom finds, in a stream of writes, the signs of controllers that spin and fight. It needs no source, and keeps
// no value of any object in what it returns.
package symptom

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
)

// Thresholds say how much is too much. A run is a series of requests about one object with no long pause in it.
type Thresholds struct {
	Count   int           // the requests of a run that can be a fault
	Pause   time.Duration // a longer one ends a run
	Rate    float64       // the requests in a minute from which a run is fast
	Burst   int           // a fast run of so many requests is taken to have no end
	Lasting time.Duration // a run that lasts so long is taken to have no end
}

// Defaults are the thresholds that suit most clusters.
var Defaults = Thresholds{Count: 20, Pause: 90 * time.Second, Rate: 120, Burst: 100, Lasting: 10 * time.Minute}

// Check returns an error if the thresholds make no sense.
func (t *Thresholds) Check() error {
	switch {
	case t.Count < 2 || t.Burst < 2:
		return errors.New("-count and -burst must be at least 2")
	case t.Pause <= 0 || t.Lasting <= 0:
		return errors.New("-pause and -lasting must be above zero")
	case t.Rate < 0 || math.IsNaN(t.Rate):
		return errors.New("-rate must be a number from zero up")
	}
	return nil
}

// Type is a kind of fault.
type Type string

// The types.
const (
	Runaway   Type = "runaway-creates"
	Fight     Type = "fight"
	Rewrite   Type = "rewrite"
	Recreate  Type = "recreate"
	Conflicts Type = "conflict-storm"
	Refused   Type = "refused"
	NoOp      Type = "no-op"
)

var gravestFirst = []Type{Runaway, Fight, Rewrite, Recreate, Conflicts, Refused, NoOp}

// Fault is one symptom of one object. For runaway creates, the object's name is a pattern that ends in "*".
type Fault struct {
	Type Type
	auditlog.Object
	Subresource string // "status", or empty
	Parties     []Party

	Requests    int
	First, Last time.Time
	Active      time.Duration // the time that its runs took together
	Period      time.Duration // the usual time between two requests
	Ongoing     bool          // the log ends before it does

	Undoes   bool     // of a fight: the log shows more than that the clients take turns
	Fields   []Field  // those that churn, the busiest first; only where bodies were logged
	Mutators []string // the admission webhooks that changed the requests
}

// PerMinute returns the rate of the requests.
func (f *Fault) PerMinute() float64 { return perMinute(f.Requests, f.Active) }

// Party is a client's part in a fault.
type Party struct {
	auditlog.Client
	Verb        string
	Subresource string
	Requests    int
	Platform    bool // it is a part of Kubernetes
}

// Finder finds faults in the requests that it is shown, in the order of their time. It keeps only the objects that were
// written within the last pause, and one Fault for each that had one.
type Finder struct {
	Thresholds
	objects  map[auditlog.Object]*object
	families map[familyKey]*family
	deletes  map[auditlog.Object]*int // counted for each resource and namespace that has a family
	faults   map[faultKey]*Fault
	senders  map[Party]Party // of late
	bodies   budget

	swept time.Time
	end   time.Time // of the log, once it is known
}

// NewFinder returns a finder that has seen nothing.
func NewFinder(t Thresholds) *Finder {
	return &Finder{
		Thresholds: t, objects: map[auditlog.Object]*object{}, families: map[familyKey]*family{},
		deletes: map[auditlog.Object]*int{}, faults: map[faultKey]*Fault{}, senders: map[Party]Party{},
	}
}

// Add takes the next request.
func (f *Finder) Add(r *auditlog.Request) {
	if isRoutine(r) {
		return
	}
	if r.Time.Sub(f.swept).Abs() > f.Pause {
		f.sweep(r.Time)
	}
	f.addToFamily(r)
	if r.Name == "" {
		return
	}
	o := f.objects[r.Object]
	if o != nil && f.isOver(o.last, r.Time) {
		f.close(o)
		o = nil
	}
	if o == nil {
		o = &object{Object: r.Object.Clone()}
		f.objects[o.Object] = o
	}
	f.addToObject(o, r)
}

// isOver reports whether a run has ended by now. Time goes back where the logs of two servers were put end to end.
func (f *Finder) isOver(last, now time.Time) bool { return now.Sub(last).Abs() > f.Pause }

// sweep judges and forgets what has come to rest.
func (f *Finder) sweep(now time.Time) {
	f.swept = now
	clear(f.senders)
	for _, o := range f.objects {
		if f.isOver(o.last, now) {
			f.close(o)
		}
	}
	used := map[*int]bool{}
	for _, family := range f.families {
		if f.isOver(family.last, now) {
			f.closeFamily(family)
		} else {
			used[family.deletes] = true
		}
	}
	maps.DeleteFunc(f.deletes, func(_ auditlog.Object, count *int) bool { return !used[count] })
}

// Faults ends the stream, whose last event is at a time, and returns the faults, the gravest first.
func (f *Finder) Faults(end time.Time) []*Fault {
	f.end = end
	for _, o := range f.objects {
		f.close(o)
	}
	for _, family := range f.families {
		f.closeFamily(family)
	}
	keys := slices.SortedFunc(maps.Keys(f.faults), func(a, b faultKey) int {
		return cmp.Or(slices.Index(gravestFirst, a.Type)-slices.Index(gravestFirst, b.Type), f.faults[b].Requests-f.faults[a].Requests,
			slices.Compare(a.words(), b.words()))
	})
	faults := make([]*Fault, len(keys))
	for i, key := range keys {
		faults[i] = f.faults[key]
	}
	return faults
}

type faultKey struct {
	Type
	auditlog.Object
	subresource, clients string
}

func (k faultKey) words() []string {
	return []string{k.Plural, k.Group, k.Namespace, k.Name, k.subresource, k.clients}
}

// report records a fault, or adds it to that of an earlier run.
func (f *Finder) report(fault *Fault) {
	slices.SortFunc(fault.Parties, func(a, b Party) int { return slices.Compare(a.words(), b.words()) })
	var clients []string
	for _, p := range fault.Parties {
		clients = append(clients, p.words()...)
	}
	key := faultKey{fault.Type, fault.Object, fault.Subresource, strings.Join(clients, "\x00")}
	old := f.faults[key]
	if old == nil {
		f.faults[key] = fault
		return
	}
	for i, p := range fault.Parties {
		old.Parties[i].Requests += p.Requests
	}
	old.Requests, old.Active, old.Ongoing = old.Requests+fault.Requests, old.Active+fault.Active, old.Ongoing || fault.Ongoing
	if fault.First.Before(old.First) {
		old.First = fault.First
	}
	if fault.Last.After(old.Last) {
		old.Last = fault.Last
	}
}

func (p Party) words() []string {
	return []string{p.User, p.Agent, p.Pod, p.Manager, p.Verb, p.Subresource}
}
