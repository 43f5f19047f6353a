package symptom

import (
	"slices"
	"strings"
	"time"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
)

const (
	keptGaps   = 15 // the latest gaps of a run, of which the median is its period
	maxParties = 8  // the clients that are told apart in one run
)

// run is a series of requests of one sort, and who sent them.
type run struct {
	count       int
	first, last time.Time
	gaps        []time.Duration
	parties     []Party
	mutators    []string

	turns    int // how often another client than before has sent one
	previous int // among the parties
}

// count adds a request to a run.
func (f *Finder) count(n *run, r *auditlog.Request) {
	if n.count == 0 {
		n.first, n.last = r.Time, r.Time
	} else if gap := max(r.Time.Sub(n.last), 0); len(n.gaps) < keptGaps {
		n.gaps = append(n.gaps, gap)
	} else {
		n.gaps[n.count%keptGaps] = gap
	}
	if n.count++; r.Time.After(n.last) {
		n.last = r.Time
	}
	if n.count == f.Count {
		n.mutators = r.Mutators()
	}
	i := slices.IndexFunc(n.parties, func(p Party) bool { return p.Client == r.Client && p.Verb == r.Verb && p.Subresource == r.Subresource })
	switch {
	case i >= 0:
	case len(n.parties) < maxParties:
		i, n.parties = len(n.parties), append(n.parties, f.sender(r))
	default: // the least busy makes room
		for j, p := range n.parties {
			if i < 0 || p.Requests < n.parties[i].Requests {
				i = j
			}
		}
		n.parties[i] = f.sender(r)
	}
	if n.parties[n.previous].Client != r.Client {
		n.turns++
	}
	n.parties[i].Requests++
	n.previous = i
}

// sender returns a request's party, with no request counted. All the runs of a client share its strings.
func (f *Finder) sender(r *auditlog.Request) Party {
	p, known := f.senders[Party{Client: r.Client, Verb: r.Verb, Subresource: r.Subresource}]
	if !known {
		key := Party{Client: r.Client.Clone(), Verb: strings.Clone(r.Verb), Subresource: strings.Clone(r.Subresource)}
		p = key
		p.Platform = isPlatform(p.Client)
		f.senders[key] = p
	}
	return p
}

// regulars returns the parties that have more than a passing part in the run.
func (n *run) regulars() []Party {
	return slices.DeleteFunc(slices.Clone(n.parties), func(p Party) bool { return p.Requests*2*maxParties < n.count })
}

// hasVerb reports whether a verb has more than a passing part in the run.
func (n *run) hasVerb(verb string) bool {
	return slices.ContainsFunc(n.regulars(), func(p Party) bool { return p.Verb == verb })
}

// isPlatforms reports whether Kubernetes itself is all that keeps the run going.
func (n *run) isPlatforms() bool {
	return !slices.ContainsFunc(n.regulars(), func(p Party) bool { return !p.Platform })
}

func (n *run) period() time.Duration {
	if len(n.gaps) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(n.gaps))[len(n.gaps)/2]
}

func perMinute(count int, span time.Duration) float64 {
	return float64(count-1) / max(span, time.Millisecond).Minutes()
}

func (f *Finder) isFast(n *run) bool { return perMinute(n.count, n.last.Sub(n.first)) >= f.Rate }

// isOngoing reports whether the log ends before the next request of a run is overdue.
func (f *Finder) isOngoing(n *run) bool {
	return !f.end.IsZero() && n.count > 1 && f.end.Sub(n.last) <= min(2*slices.Max(n.gaps), f.Pause)
}

// isEndless reports whether nothing shows that a run is a burst of work, such as a rollout.
func (f *Finder) isEndless(n *run) bool {
	return f.isOngoing(n) || n.last.Sub(n.first) >= f.Lasting || n.count >= f.Burst && f.isFast(n)
}

// fault makes a fault of a run.
func (f *Finder) fault(is Type, of auditlog.Object, subresource string, n *run) *Fault {
	return &Fault{
		Type: is, Object: of, Subresource: subresource, Parties: n.regulars(), Mutators: n.mutators,
		Requests: n.count, First: n.first, Last: n.last, Active: n.last.Sub(n.first), Period: n.period(), Ongoing: f.isOngoing(n),
	}
}
