package model

import "github.com/conflictlint/conflictlint/internal/analysis/valueflow"

// WritesOf returns the writes behind the requests of one of the package's controllers. Those sent on its behalf have none.
func (p *Package) WritesOf(c *Controller) (writes []*Write) {
	for _, w := range p.sent[c] {
		writes = append(writes, &Write{w, &Trace{Graph: w.Graph(), Controller: c}})
	}
	return writes
}

// AdmittedChanges returns the changes that a mutator makes to the object under admission.
func (t *Trace) AdmittedChanges() (changes []*valueflow.Store) {
	for _, s := range t.Stores {
		if s.How.IsEdit() && s.Loc.Object.Kind != "" && t.isAdmitted(s) {
			changes = append(changes, s)
		}
	}
	return changes
}
