package symptom

import (
	"encoding/json"
	"hash/maphash"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
)

const (
	maxBodies = 48 << 20 // bytes of bodies that are kept to be compared

	// Most objects are written once or twice, and a loop is the same all along. So the changes of a run are compared
	// from the first to the last of these, and after that a few in each round.
	firstCompared, lastCompared = 3, 48
	round, comparedInRound      = 128, 6
)

// body is an object as a request shows it.
type body struct {
	json    string
	partial bool // it has only the fields that were sent
}

// budget counts the bytes of the bodies that are kept.
type budget int

// replace keeps a body in place of another, if there is room.
func (b *budget) replace(kept *body, with body) {
	*b -= budget(len(kept.json))
	if *kept = (body{}); int(*b)+len(with.json) <= maxBodies {
		*kept = body{strings.Clone(with.json), with.partial}
	}
	*b += budget(len(kept.json))
}

// compare finds what a write has changed, if it and the one before it have bodies.
func (f *Finder) compare(o *object, p *part, r *auditlog.Request) {
	var now body
	if n := o.changes; n >= firstCompared && (n <= lastCompared || n%round < comparedInRound) {
		now = bodyOf(r)
	}
	if now.json != "" && o.body.json != "" {
		d := differ{partial: now.partial || o.body.partial, ofStatus: p == o.status, notStatus: p == o.main && o.status != nil}
		d.objects("", gjson.Parse(o.body.json), gjson.Parse(now.json))
		if !d.partial || d.shared {
			p.churn.add(d.changes, r.Client)
		}
	}
	f.bodies.replace(&o.body, now)
}

func bodyOf(r *auditlog.Request) body {
	whole := r.Reply
	if whole == "" && r.Verb == "update" {
		whole = r.Sent
	}
	switch {
	case r.Subresource == scale && whole != "":
		return body{`{"spec":{"replicas":` + strconv.FormatInt(gjson.Get(whole, "spec.replicas").Int(), 10) + `}}`, true}
	case whole != "":
		return body{whole, false}
	case strings.HasPrefix(r.Sent, "["):
		return body{asMergePatch(r.Sent), true}
	}
	return body{r.Sent, true}
}

// asMergePatch returns the object that has just the fields which the operations of a JSON patch set.
func asMergePatch(operations string) string {
	root := map[string]any{}
	for _, op := range gjson.Parse(operations).Array() {
		steps := strings.Split(op.Get("path").Str, "/")[1:]
		if len(steps) == 0 || op.Get("op").Str == "test" {
			continue
		}
		at := root
		for i, step := range steps {
			name := strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
			// The path ends at a list, whose items a merge patch cannot name.
			if i == len(steps)-1 || strings.Trim(steps[i+1], "-0123456789") == "" {
				at[name] = op.Get("value").Value()
				break
			}
			next, ok := at[name].(map[string]any)
			if !ok {
				next = map[string]any{}
			}
			at[name], at = next, next
		}
	}
	text, _ := json.Marshal(root) // it holds only what JSON has given
	return string(text)
}

var seed = maphash.MakeSeed()

func sum(text string) uint64 { return maphash.String(seed, text) }
