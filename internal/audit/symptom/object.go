package symptom

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
)

// object is what has lately been done to one API object.
type object struct {
	auditlog.Object
	last         time.Time
	main, status *part
	lives        *run // its creates and deletes
	redundant    *run // creates of it while it exists
	refused      *run // requests that the server will never take

	// Of the latest write:
	version string // the resourceVersion of its reply
	base    string // the one that it carried
	patch   uint64 // see patchSum
	body    body

	changes int // to either part
}

// part is the requests to one endpoint of an object.
type part struct {
	subresource      string
	changes          run
	noOps, conflicts *run
	churn            churn
}

// succeeded reports whether a request did, or has no response in the log.
func succeeded(r *auditlog.Request) bool { return r.Code < http.StatusMultipleChoices }

// hopeless lists the answers which say that the request itself is wrong, so that it is of no use to send it again.
var hopeless = []int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType, http.StatusUnprocessableEntity}

func (f *Finder) addToObject(o *object, r *auditlog.Request) {
	o.last = r.Time
	isConflict := r.Code == http.StatusConflict
	switch changesLife := r.Verb == "create" || r.Verb == "delete"; {
	case r.Verb == "create" && isConflict:
		f.extend(&o.redundant, r)
	case slices.Contains(hopeless, r.Code):
		f.extend(&o.refused, r)
	case changesLife && succeeded(r):
		f.closeParts(o) // another object of the name starts afresh
		f.extend(&o.lives, r)
	case changesLife:
	case isConflict:
		f.extend(&o.part(r).conflicts, r)
	case succeeded(r):
		f.addWrite(o, r)
	}
}

func (f *Finder) extend(n **run, r *auditlog.Request) {
	if *n == nil {
		*n = new(run)
	}
	f.count(*n, r)
}

func (o *object) part(r *auditlog.Request) *part {
	p, subresource := &o.main, ""
	if r.Subresource == status {
		p, subresource = &o.status, status
	}
	if *p == nil {
		*p = &part{subresource: subresource}
	}
	return *p
}

func (f *Finder) addWrite(o *object, r *auditlog.Request) {
	p := o.part(r)
	stored := gjson.Get(r.Reply, "metadata.resourceVersion").Str
	isNoOp := o.isNoOp(r, stored)
	isLate := isOlder(stored, o.version) // concurrent requests may be logged in either order
	if !isLate {
		o.version = strings.Clone(stored)
	}
	o.base, o.patch = strings.Clone(r.Version), patchSum(r)
	if isNoOp {
		f.extend(&p.noOps, r)
		return
	}
	f.count(&p.changes, r)
	if o.changes++; !isLate {
		f.compare(o, p, r)
	}
}

// isNoOp reports whether a write changed nothing, in which case the server keeps the resourceVersion. Where the reply is not
// logged, an update that succeeds on the same version as the last shows that of the last, which comes to the same count.
func (o *object) isNoOp(r *auditlog.Request, stored string) bool {
	switch {
	case stored != "":
		return stored == r.Version || stored == o.version
	case r.Verb == "update":
		return r.Version != "" && r.Version == o.base
	}
	return o.patch != 0 && o.patch == patchSum(r)
}

// patchSum identifies a patch that would change nothing if it came twice, or is 0. A JSON patch may add to a list each time.
func patchSum(r *auditlog.Request) uint64 {
	if r.Verb != "patch" || r.Reply != "" || !strings.HasPrefix(r.Sent, "{") {
		return 0
	}
	return sum(r.Sent)
}

// isOlder compares two resourceVersions of one object, which etcd counts up.
func isOlder(a, b string) bool { return a != "" && (len(a) < len(b) || len(a) == len(b) && a < b) }

// close judges an object, and forgets it.
func (f *Finder) close(o *object) {
	delete(f.objects, o.Object)
	f.closeParts(o)
	f.judgeLives(o)
	if f.isWaste(o.redundant) {
		f.report(f.fault(NoOp, o.Object, "", o.redundant))
	}
	if f.isSuspect(o.refused) {
		f.report(f.fault(Refused, o.Object, "", o.refused))
	}
}

func (f *Finder) closeParts(o *object) {
	for _, p := range []*part{o.main, o.status} {
		if p != nil {
			f.judge(o, p)
		}
	}
	f.bodies.replace(&o.body, body{})
	o.main, o.status, o.version, o.base, o.patch, o.changes = nil, nil, "", "", 0, 0
}
