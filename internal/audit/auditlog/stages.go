package auditlog

import (
	"hash/maphash"
	"time"
)

const (
	// A request that is no watch ends within a minute, so one that has had no response for longer has none in the log.
	patience = 2 * time.Minute
	// remembered is how many of the latest requests are surely known again. Both stages of one, or both servers' records
	// of one that was passed on, lie much closer together.
	remembered = 1 << 15
	// maxWaiting bounds the bytes of the requests that wait for their response.
	maxWaiting = 16 << 20
)

// once hands on each request once, with its response if the log has that.
type once struct {
	visit func(*Request)

	seed         maphash.Seed
	recent, past map[uint64]struct{} // the requests that were handed on
	waiting      []Request           // those that were received, the oldest first
	waitingSize  int
}

func newOnce(visit func(*Request)) *once {
	return &once{visit: visit, seed: maphash.MakeSeed(), recent: map[uint64]struct{}{}, past: map[uint64]struct{}{}}
}

func (o *once) add(r *Request) {
	switch {
	case r.stage != "RequestReceived" && r.stage != "ResponseStarted":
		o.handOn(r)
	case r.id != "":
		o.waiting, o.waitingSize = append(o.waiting, *r), o.waitingSize+r.size()
	}
	for len(o.waiting) > 0 && o.hasWaitedEnough(&o.waiting[0], r.Time) {
		o.release()
	}
}

func (o *once) hasWaitedEnough(r *Request, now time.Time) bool {
	return o.isDone(o.key(r)) || now.Sub(r.Time).Abs() > patience || o.waitingSize > maxWaiting
}

// size estimates the memory that a request holds on to.
func (r *Request) size() int { return 1<<10 + len(r.Sent) + len(r.Reply) }

// release stops waiting for the oldest request.
func (o *once) release() {
	r := &o.waiting[0]
	o.waiting, o.waitingSize = o.waiting[1:], o.waitingSize-r.size()
	o.handOn(r)
	*r = Request{}
}

// flush hands on the requests that have had no response.
func (o *once) flush() {
	for len(o.waiting) > 0 {
		o.release()
	}
}

func (o *once) handOn(r *Request) {
	if r.id != "" {
		key := o.key(r)
		if o.isDone(key) {
			return
		}
		if len(o.recent) == remembered {
			o.recent, o.past = o.past, o.recent
			clear(o.recent)
		}
		o.recent[key] = struct{}{}
	}
	o.visit(r)
}

// key has more than the ID, which a client may choose and use again.
func (o *once) key(r *Request) uint64 {
	return maphash.Comparable(o.seed, [...]string{r.id, r.Verb, r.uri})
}

func (o *once) isDone(key uint64) bool {
	_, isRecent := o.recent[key]
	_, isPast := o.past[key]
	return isRecent || isPast
}
