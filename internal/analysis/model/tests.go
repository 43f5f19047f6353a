package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// testsCall reports whether the package's test code makes a library call with the given role.
func (p *Package) testsCall(role catalog.Role) bool {
	calls, known := p.testRoles[role]
	if !known {
		calls = slices.ContainsFunc(p.code.Funcs, func(f *ir.Func) bool { return f.Test && f.Calls(role) })
		p.testRoles[role] = calls
	}
	return calls
}

// TestsUseServer answers whether the package's tests may talk to a server, and not just to fake clients.
func (p *Package) TestsUseServer() tristate.Answer {
	return tristate.Bool(!p.testsCall(catalog.FakeClient) || p.testsCall(catalog.LiveClient) || p.testsCall(catalog.Cluster))
}

// TestsUseCluster answers whether the tests may run on a real cluster, where writers that were not analysed run too.
func (p *Package) TestsUseCluster() tristate.Answer {
	return tristate.Bool(p.testsCall(catalog.Cluster))
}

// FindWriterInTests returns a request by which a controller may change the object of w, a write of a test, while the tests run.
// The controller is one that they start or, as an assumption, any that is visible if they use a real cluster. It prefers a
// writer that the test's own writes may trigger, then one whose start is not assumed, then a write of the status.
func (p *Package) FindWriterInTests(w *Write) (writer Writer, runs tristate.Answer) {
	bestRank := 0
	for _, candidate := range p.writersByKind()[w.Kind] {
		if !candidate.Modifies() || rankWriter(candidate, false) <= bestRank {
			continue
		}
		question := competition{candidate.Request, w.FindKey()}
		competes, isKnown := p.competitions[question]
		if !isKnown {
			competes = p.competesInTests(candidate, question.key)
			p.competitions[question] = competes
		}
		if rank := rankWriter(candidate, competes.IsAssumed()); competes.IsYes() && rank > bestRank {
			writer, runs, bestRank = candidate, competes, rank
		}
	}
	return writer, runs
}

// rankWriter returns a positive number that is higher for a writer that FindWriterInTests prefers.
func rankWriter(w Writer, isAssumed bool) int {
	rank := 1
	for _, isMet := range []bool{w.Tends(), !isAssumed, w.Status} {
		if rank *= 2; isMet {
			rank++
		}
	}
	return rank
}

// competition is a controller's request, and the key of an object that a test writes.
type competition struct {
	request *Request
	key     valueflow.Key
}

// competesInTests answers whether the tests may start the controller of writer, and it may then write the object with the given key.
func (p *Package) competesInTests(writer Writer, key valueflow.Key) (competes tristate.Answer) {
	if p.testsCall(catalog.Manager) {
		competes = tristate.Any(p.findTestRegistrations(writer.Controller), func(r testRegistration) tristate.Answer {
			if !p.mayWriteObject(writer, key, r.call) {
				return tristate.Answer{}
			}
			return r.describeStart(writer.Controller)
		})
	}
	if competes.IsNo() && p.testsCall(catalog.Cluster) && p.mayWriteObject(writer, key, nil) {
		return writer.assumeStart()
	}
	return competes
}

// HasOneAttempt answers whether a failure of the write's test must fail the suite, since nothing repeats that test.
func (w *Write) HasOneAttempt() tristate.Answer {
	for at := range w.At.Stack {
		switch f := at.F.Fn.Source(); {
		case f.TestMode&ir.TestSingleAttempt != 0:
			return tristate.Bool(true)
		case f.TestMode&ir.TestRetried != 0:
			return tristate.False(f.Pos, "Ginkgo repeats this after a failure")
		}
	}
	return tristate.Bool(true)
}

// Tends reports whether the writer looks after objects of the kind: it reconciles them, or writes their status.
// One that only keeps them as children writes when their owner changes.
func (w Writer) Tends() bool { return w.Status || w.Reconciles(w.Kind) }

// TestSite returns the last point in test code on the way to a write of a test.
func (w *Write) TestSite() valueflow.Point {
	site := w.At
	for !site.F.Fn.Test {
		site = site.Caller()
	}
	return site
}

// IsUnderTest answers whether a write of a test belongs to the code under test, which reads the object itself.
func (w *Write) IsUnderTest() tristate.Answer {
	site := w.TestSite()
	for _, c := range w.Graph().Calls {
		if site != w.At && c.Effect.Role == catalog.Read && c.At.In(site.F) == site {
			return tristate.True(c.At.Pos(), "the code under test reads the object here")
		}
	}
	return tristate.Answer{}
}
