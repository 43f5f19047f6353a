package symptom

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
)

// family is the objects that one client creates under like names, for one owner.
type family struct {
	run
	key           familyKey
	deletes       *int // of the resource in the namespace
	deletesBefore int
	deleted       int // while the run lasted
	numbered      int // those that the client has named by counting
}

type familyKey struct {
	auditlog.Object // with a pattern for a name
	client          auditlog.Client
	owner           string
}

func (f *Finder) addToFamily(r *auditlog.Request) {
	if !succeeded(r) || r.Subresource != "" {
		return
	}
	place := auditlog.Object{Resource: r.Resource, Namespace: r.Namespace}
	if deletes := f.deletes[place]; r.Verb == "delete" && deletes != nil {
		*deletes++
	}
	if r.Verb != "create" || isPlatform(r.Client) && !slices.Contains(revisions, r.Resource) {
		return
	}
	meta := gjson.Get(cmp.Or(r.Reply, r.Sent), "metadata")
	key := familyKey{place, r.Client, meta.Get("ownerReferences.0.uid").Str}
	prefix := meta.Get("generateName").Str
	key.Name = cmp.Or(prefix, stem(r.Name)) + "*"
	n := f.families[key]
	if n != nil && f.isOver(n.last, r.Time) {
		f.closeFamily(n)
		n = nil
	}
	if n == nil {
		if f.deletes[place] == nil {
			f.deletes[place.Clone()] = new(int)
		}
		n = &family{key: familyKey{key.Clone(), f.sender(r).Client, strings.Clone(key.owner)}, deletes: f.deletes[place], deletesBefore: *f.deletes[place]}
		f.families[n.key] = n
	}
	f.count(&n.run, r)
	n.deleted = *n.deletes - n.deletesBefore
	if prefix == "" && isOrdinal(strings.TrimPrefix(r.Name, stem(r.Name))) {
		n.numbered++
	}
}

// isOrdinal reports whether the end of a name is a small number, and so no time or hash.
func isOrdinal(ending string) bool {
	_, err := strconv.ParseUint(ending, 10, 16)
	return err == nil
}

// stem drops what tells a name from its siblings': the last word, and any before it that have digits, as a hash, a time or a UUID has.
func stem(name string) string {
	end := strings.LastIndexByte(name, '-') + 1
	for end > 0 {
		start := strings.LastIndexByte(name[:end-1], '-') + 1
		if word := name[start:end]; len(word) <= len("v1a-") || !strings.ContainsAny(word, "0123456789") {
			break
		}
		end = start
	}
	if !strings.Contains(name, "-") {
		return strings.TrimRight(name, "0123456789")
	}
	return name[:end]
}

func (f *Finder) closeFamily(n *family) {
	delete(f.families, n.key)
	isBatch := n.numbered == n.count && n.last.Sub(n.first) <= f.Pause
	pilesUp := 2*n.deleted < n.count && f.isEndless(&n.run) && !isBatch
	if n.count >= f.Count && (pilesUp || n.isPlatforms()) {
		f.report(f.fault(Runaway, n.key.Object, "", &n.run))
	}
}
