package symptom

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
)

const (
	maxFields   = 32 // that are followed in one run
	keptValues  = 8  // the latest of each field
	minCompared = 3  // writes from which the bodies tell anything
)

// Field is a field that keeps changing.
type Field struct {
	Path      string `json:"path"`
	How       How    `json:"changes"`
	Returns   bool   `json:"returns"`   // it mostly goes back to a value that it had
	Contested bool   `json:"contested"` // clients change it in turn
}

// churn is what the compared writes of a run have changed.
type churn struct {
	compared  int
	novel     int // writes that gave a field a value which it had not had, other than a time or an order
	counting  int // those among them in which that was a count
	following int // writes that only noted a new generation
	fields    []*fieldChurn
}

type fieldChurn struct {
	path                    string
	how                     How
	changes, returns, turns int
	values                  []uint64
	client                  uint64
}

func (c *churn) add(changes []change, client auditlog.Client) {
	if len(changes) == 0 { // what changed is not in the bodies
		return
	}
	c.compared++
	var isNovel, counts, follows, leads bool
	by := maphash.Comparable(seed, client)
	for _, ch := range joinByPath(changes) {
		returns := c.note(ch, by)
		switch {
		case strings.HasSuffix(ch.path, ".observedGeneration"):
			follows = true
		case ch.how == Time:
		case ch.how == Order || returns:
			leads = true
		default:
			isNovel, leads, counts = true, true, counts || ch.how == Count
		}
	}
	if isNovel {
		c.novel++
	}
	if counts {
		c.counting++
	}
	if follows && !leads {
		c.following++
	}
}

// joinByPath makes one change of those to the same field in several items of a list.
func joinByPath(changes []change) (joined []change) {
	for _, ch := range changes {
		i := slices.IndexFunc(joined, func(other change) bool { return other.path == ch.path })
		if i < 0 {
			joined = append(joined, ch)
			continue
		}
		joined[i] = change{ch.path, joinHows(joined[i].how, ch.how), joined[i].old + ch.old, joined[i].new + ch.new}
	}
	return joined
}

func joinHows(a, b How) How {
	if a != b {
		return Value
	}
	return a
}

// note records a change of a field, and reports whether it goes back to an earlier value.
func (c *churn) note(ch change, client uint64) (returns bool) {
	i := slices.IndexFunc(c.fields, func(f *fieldChurn) bool { return f.path == ch.path })
	if i < 0 {
		if len(c.fields) == maxFields { // one that has changed only once makes room
			if i = slices.IndexFunc(c.fields, func(f *fieldChurn) bool { return f.changes == 1 }); i < 0 {
				return false
			}
			c.fields = slices.Delete(c.fields, i, i+1)
		}
		i, c.fields = len(c.fields), append(c.fields, &fieldChurn{path: strings.Clone(ch.path), how: ch.how, values: []uint64{ch.old}, client: client})
	}
	f := c.fields[i]
	if f.client != client {
		f.turns++
	}
	if returns = slices.Contains(f.values, ch.new); returns {
		f.returns++
	} else {
		f.values = append(f.values[max(len(f.values)+1-keptValues, 0):], ch.new)
	}
	f.changes, f.client, f.how = f.changes+1, client, joinHows(f.how, ch.how)
	return returns
}

func (c *churn) isKnown() bool { return c.compared >= minCompared }

// onlyFollows reports whether the writes answer another's changes of the spec, which are then the fault if there is one.
func (c *churn) onlyFollows() bool { return c.isKnown() && 4*c.following > 3*c.compared }

// goesInCircles reports whether hardly any write gets the object to a new state.
func (c *churn) goesInCircles() bool {
	return c.isKnown() && 4*c.novel < c.compared && !c.onlyFollows()
}

// countsUp reports whether the new states are mostly those of a progress report.
func (c *churn) countsUp() bool { return c.isKnown() && 2*c.counting > c.novel }

// busiest returns the fields that change again and again.
func (c *churn) busiest() (fields []Field) {
	slices.SortFunc(c.fields, func(a, b *fieldChurn) int { return cmp.Or(b.changes-a.changes, cmp.Compare(a.path, b.path)) })
	for _, f := range c.fields {
		if f.changes >= minCompared && 8*f.changes >= c.compared {
			isContested := 3*f.turns >= f.changes && f.turns >= minCompared
			fields = append(fields, Field{f.path, f.how, 2*f.returns >= f.changes, isContested})
		}
	}
	return fields
}
