package symptom

import "slices"

// changesPerConflict is how many changes of a busy object may come with one conflict, however well its writers behave.
const changesPerConflict = 10

// isSuspect reports whether a run is long enough to be a fault, and is not Kubernetes' own.
func (f *Finder) isSuspect(n *run) bool { return n != nil && n.count >= f.Count && !n.isPlatforms() }

// judge reports the faults of one endpoint of an object.
func (f *Finder) judge(o *object, p *part) {
	isHeartbeat := func(n *run) bool { return o.Resource == nodes && p.subresource == status && !f.isFast(n) }
	if n := &p.changes; f.isSuspect(n) && !isHeartbeat(n) {
		if fault := f.judgeChanges(o, p); fault != nil {
			f.report(fault)
		}
	}
	if n := p.conflicts; f.isSuspect(n) && n.count*changesPerConflict >= p.changes.count {
		f.report(f.fault(Conflicts, o.Object, p.subresource, n))
	}
	if n := p.noOps; f.isWaste(n) && !isHeartbeat(n) {
		f.report(f.fault(NoOp, o.Object, p.subresource, n))
	}
}

// isWaste reports whether a run of writes that change nothing is a fault. To patch, apply or create without looking is
// an accepted way to write a controller, which then does so for each event of a rollout. So it takes more of those.
func (f *Finder) isWaste(n *run) bool {
	return f.isSuspect(n) && (n.hasVerb("update") || n.count >= 2*f.Count && f.isEndless(n))
}

// judgeChanges returns the fault of a long run of changes, or nil if they are work that gets somewhere.
func (f *Finder) judgeChanges(o *object, p *part) *Fault {
	n, c := &p.changes, &p.churn
	fault := f.fault(Rewrite, o.Object, p.subresource, n)
	fault.Fields = c.busiest()
	o.addRivalsAtStatus(fault)
	isEndless := f.isEndless(n)
	takeTurns := 3*n.turns >= n.count || n.turns >= f.Count
	isContested := slices.ContainsFunc(fault.Fields, func(f Field) bool { return f.Contested })
	undoEachOther := isContested && (c.goesInCircles() || isEndless)
	mayUndoEachOther := !c.isKnown() && takeTurns && isEndless
	isProgress := c.countsUp() && !f.isFast(n)
	switch {
	case undoEachOther, mayUndoEachOther:
		fault.Type, fault.Undoes = Fight, undoEachOther
		return fault
	case c.goesInCircles(), isEndless && !isProgress && !c.onlyFollows():
		fault.Parties = slices.DeleteFunc(fault.Parties, func(p Party) bool { return p.Platform }) // which only answers
		return fault
	}
	return nil
}

// addRivalsAtStatus adds to a fault of the main resource those who change the same fields through the status. For some
// built-in kinds that endpoint stores annotations too.
func (o *object) addRivalsAtStatus(fault *Fault) {
	if fault.Subresource == status || o.status == nil {
		return
	}
	theirs, isShared := o.status.churn.busiest(), false
	for i, ours := range fault.Fields {
		if slices.ContainsFunc(theirs, func(f Field) bool { return f.Path == ours.Path }) {
			fault.Fields[i].Contested, isShared = true, true
		}
	}
	if isShared {
		fault.Parties = append(fault.Parties, o.status.changes.regulars()...)
	}
}

// judgeLives reports an object that is made again and again.
func (f *Finder) judgeLives(o *object) {
	n := o.lives
	if !f.isSuspect(n) || !f.isEndless(n) {
		return
	}
	fault := f.fault(Recreate, o.Object, "", n)
	if !n.hasVerb("create") {
		fault.Type = NoOp // it is being deleted already
	} else if 2*n.turns >= n.count {
		fault.Type, fault.Undoes = Fight, true
	}
	f.report(fault)
}
