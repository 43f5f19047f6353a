package model

import (
	"cmp"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Request is a write that a controller can send, as far as other controllers need to know it.
type Request struct {
	Kind     string
	Kinds    []string // all that it may be, if each is known
	Pos      source.Pos
	Verb     catalog.Verb
	Status   bool // to the status, not the main resource
	OnBehalf bool // a library sends it for the controller, when something has changed, and there is no trace of that

	Site  source.Pos // the last place in the controller's package on the way to Pos
	Func  string     // the function there
	Call  string
	Calls []Call

	Raw     bool // a status Update outside a retry
	Lost    bool // its conflict reaches no retry
	Manager string
	Sends   payload.Summary
}

// Modifies reports whether the request changes an object that exists and stays.
func (r *Request) Modifies() bool { return r.Verb != catalog.Create && r.Verb != catalog.Delete }

func (s *survey) describeWrites(c *Controller, writes []*valueflow.Write) {
	s.sent[c] = append(s.sent[c], writes...)
	index := requestIndex{}
	for _, w := range writes {
		site := cmp.Or(s.Inside(w.At), w.At)
		r := Request{
			Kind: w.Kind, Kinds: w.Kinds, Pos: w.At.Pos(), Verb: w.Verb, Status: w.Endpoint == catalog.Status, Manager: w.Manager,
			Site: site.Pos(), Func: site.Func(), Call: site.Name(), Calls: CallsTo(w.At),
		}
		if w.Modifies() {
			r.describeChange(w)
		}
		index.add(c, r)
		if w.Endpoint == catalog.Both {
			r.Status = true
			index.add(c, r)
		}
	}
}

func (r *Request) describeChange(w *valueflow.Write) {
	r.Sends = payload.Summarise(w)
	if !w.IsRaw() || !r.Status {
		return
	}
	if resourceversion.IsOfNewObject(w) {
		r.Sends = payload.Summary{}
		return
	}
	// A status put on the reply to the writer's own write is likely that of an object which it maintains alone.
	alone, after := provenance.ComputeHistory(w).ComesFrom(valueflow.Reply), errorflow.OnConflict(w)
	r.Raw, r.Lost = after.Has(errorflow.Retries) == nil, !alone && after.IsLost()
}

// requestIndex finds a controller's requests by what tells them apart.
type requestIndex map[requestKey]int

type requestKey struct {
	controller            *Controller
	pos, site             source.Pos
	kind, object, manager string
	status                bool
}

// add adds a request, or folds it into the same one as seen in another context.
func (x requestIndex) add(c *Controller, r Request) {
	key := requestKey{c, r.Pos, r.Site, r.Kind, r.Sends.Object, r.Manager, r.Status}
	i, known := x[key]
	if !known {
		x[key], c.Writes = len(c.Writes), append(c.Writes, r)
		return
	}
	old := &c.Writes[i]
	old.Kinds = joinKinds(old.Kinds, r.Kinds)
	old.Raw, old.Lost = old.Raw || r.Raw, old.Lost || r.Lost
	if r.Verb != catalog.Apply { // the fields of two applies do not add up
		old.Sends.Join(r.Sends)
	}
}
