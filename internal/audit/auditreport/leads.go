package auditreport

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/audit/symptom"
	"github.com/conflictlint/conflictlint/internal/output/kindmap"
)

// Lead is a write in the source that may have sent a fault's requests.
type Lead struct {
	*kindmap.Write
	Fits     []string `json:"fits"`     // what it has in common with them
	Possible bool     `json:"possible"` // its kind is not known

	score    int
	churning []kindmap.Field
}

const maxLeads = 10

// What speaks for a lead, and how much. A write of the right kind comes before any of an unknown kind.
var weights = map[string]int{
	"resource": 100, "field manager": 12, "fields": 10, "name": 8, "binary": 6, "finding": 5, "name pattern": 4, "whole object": 3,
	"verb": 2, "note": 2, "unguarded": 2, "wakes itself": 1,
}

// explains lists, for each type of fault, the checks and analyzers whose findings predict it.
var explains = map[symptom.Type][]string{
	symptom.Runaway:   {"runaway/"},
	symptom.Fight:     {"writefight/", "statuswrite/"},
	symptom.Rewrite:   {"statuswrite/", "writefight/"},
	symptom.Recreate:  {"statuswrite/", "writefight/"},
	symptom.Conflicts: {"rawupdate/stale", "rawupdate/unretried", "rawupdate/masked", "writefight/", "statuswrite/"},
	symptom.Refused:   {"lostwrite/refused-patch"},
	symptom.NoOp:      {"statuswrite/", "lostwrite/", "writefight/blind-replace"},
}

func (f *Fault) findLeads(m *kindmap.Map) {
	for w := range m.Writes {
		var best *Lead
		for i := range f.Clients {
			if lead := f.fit(m, w, f.Clients[i]); lead != nil {
				f.Clients[i].Found = f.Clients[i].Found || !lead.Possible && w.Verb != inventory.Mutate
				if best == nil || lead.score > best.score {
					best = lead
				}
			}
		}
		if best != nil {
			f.Leads = append(f.Leads, *best)
		}
	}
	slices.SortStableFunc(f.Leads, func(a, b Lead) int { return cmp.Compare(b.score, a.score) })
	// Of the ways from one controller to one write, the best will do.
	seen := map[string]bool{}
	f.Leads = slices.DeleteFunc(f.Leads, func(l Lead) bool {
		key := l.Controller + " " + l.String()
		defer func() { seen[key] = true }()
		return seen[key]
	})
	f.Leads = f.Leads[:min(len(f.Leads), maxLeads)]
}

// fit returns a write as a lead, or nil if it cannot have sent a client's requests.
func (f *Fault) fit(m *kindmap.Map, w *kindmap.Write, c Client) *Lead {
	if !w.MayBe(f.Resource) && !f.isPluralOf(w) {
		return nil
	}
	lead := &Lead{Write: w, Fits: []string{}, Possible: w.Plural == kindname.Any}
	fits := func(what string, is tristate.Truth) bool {
		if is == tristate.Yes {
			lead.Fits, lead.score = append(lead.Fits, what), lead.score+weights[what]
		}
		return is != tristate.No
	}
	speaks := func(what string, is bool) { fits(what, tristate.Bool(is).Truth) }
	speaks("resource", !lead.Possible)
	nameIs := "name pattern"
	if slices.Contains(w.Names, f.Name) {
		nameIs = "name"
	}
	if !fits("verb", f.sends(w, c)) || !fits(nameIs, f.isNamed(w)) || !fits("field manager", isManager(w, c)) || !fits("binary", isBinary(w, c)) {
		return nil
	}
	var sets tristate.Truth
	if lead.churning, sets = f.sets(m, w); !fits("fields", sets) {
		return nil
	}
	speaks("whole object", w.Replaces && f.Type == symptom.Fight)
	if i := slices.IndexFunc(w.Findings, f.isExplainedBy); i >= 0 { // the gravest comes first
		speaks("finding", w.Findings[i].Fails())
		speaks("note", !w.Findings[i].Fails())
		own := *w
		own.Findings, lead.Write = slices.Concat(w.Findings[i:i+1], w.Findings[:i], w.Findings[i+1:]), &own
	}
	speaks("unguarded", !w.Guarded)
	speaks("wakes itself", w.Wakes)
	return lead
}

func (f *Fault) isExplainedBy(finding kindmap.Finding) bool {
	return slices.ContainsFunc(explains[f.Type], func(prefix string) bool { return strings.HasPrefix(finding.Check, prefix) })
}

// isPluralOf allows for a CRD whose plural is not the one that its Go package suggests.
func (f *Fault) isPluralOf(w *kindmap.Write) bool {
	ending, ok := strings.CutPrefix(f.Plural, strings.ToLower(catalog.Short(w.Type)))
	return ok && w.Type != "" && slices.Contains([]string{"", "s", "es"}, ending) && (w.Group == f.Group || w.Group == kindname.Any)
}

// sends answers whether a write makes a client's kind of request. A library's helper may make several kinds.
func (f *Fault) sends(w *kindmap.Write, c Client) tristate.Truth {
	toOther := c.Subresource != "" && c.Subresource != "status"
	switch {
	case w.Verb == inventory.Mutate:
		return maybeIf(c.Subresource == "" && c.Verb != "delete")
	case w.Subresource && (w.Verb == c.Verb || w.Verb == "apply"):
		return tristate.Unknown
	case toOther, w.Subresource, w.Status != (c.Subresource == "status"):
		return tristate.No
	case w.Verb == c.Verb, w.Verb == "apply" && c.Verb == "patch", w.Creates && w.Verb != "apply" && c.Verb == "create":
		return tristate.Yes
	}
	return maybeIf(w.ByHelper && (c.Verb != "delete" || w.Creates))
}

func maybeIf(possible bool) tristate.Truth {
	if possible {
		return tristate.Unknown
	}
	return tristate.No
}

func (f *Fault) isNamed(w *kindmap.Write) tristate.Truth {
	stem, isPattern := strings.CutSuffix(f.Name, "*")
	if !isPattern {
		return w.HasName(f.Namespace, f.Name)
	}
	// Many objects take many names.
	is := tristate.Bool(w.Names == nil).Truth
	for _, pattern := range w.Names {
		if start, _, varies := strings.Cut(pattern, "*"); varies && (strings.HasPrefix(stem, start) || strings.HasPrefix(start, stem)) {
			return tristate.Yes
		}
	}
	return min(is, tristate.Unknown)
}

func isManager(w *kindmap.Write, c Client) tristate.Truth {
	if w.Manager == "" || c.Manager == "" {
		return tristate.Unknown
	}
	return tristate.Bool(w.Manager == c.Manager).Truth
}

// isBinary answers whether a write is part of a client's program. Builds rename programs, so only Kubernetes' own are ruled out.
func isBinary(w *kindmap.Write, c Client) tristate.Truth {
	switch {
	case w.Verb == inventory.Mutate:
		return tristate.Unknown
	case slices.Contains(w.Binaries, c.Program()):
		return tristate.Yes
	}
	return maybeIf(!c.Platform && c.Program() != "kubectl")
}

// sets answers whether a write sets one of the fields that churn. One that replaces the object may erase any.
func (f *Fault) sets(m *kindmap.Map, w *kindmap.Write) (churning []kindmap.Field, sets tristate.Truth) {
	sets = maybeIf(len(f.Fields) == 0 || w.Replaces)
	for _, field := range f.Fields {
		these, is := m.Sets(w, field.Path)
		churning, sets = append(churning, these...), max(sets, is)
	}
	return churning, sets
}
