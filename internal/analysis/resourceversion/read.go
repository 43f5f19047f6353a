package resourceversion

import (
	"slices"
	"sort"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// readOf returns the one read whose resourceVersion the write sends, or nil.
func readOf(w *valueflow.Write) *valueflow.Value {
	if versions := provenance.Versions(w); len(versions) == 1 && versions[0].Is == valueflow.Fetched {
		return versions[0]
	}
	return nil
}

// IsReadFromCache reports whether the write sends the version of a read that a cache may have answered.
// Outside a manager, the clients that can have a cache have none.
func IsReadFromCache(w *valueflow.Write) bool {
	read := readOf(w)
	isManaged := slices.ContainsFunc(w.Graph().Calls, func(c *valueflow.Call) bool {
		return c.Effect.Role == catalog.Manager || c.Effect.Role == catalog.Informer
	})
	isRunnable := w.Graph().Root.Fn.Params > 0
	return read != nil && read.Call.Effect.Is(catalog.Cached) && (isManaged || isRunnable)
}

// FindStaleCacheRead finds a write of the same object just before the cached read from which w has its version.
func FindStaleCacheRead(w *valueflow.Write) (found tristate.Found[*valueflow.Write]) {
	read := readOf(w)
	if read == nil || !read.Call.Effect.Is(catalog.Cached) || w.Kind == "" {
		return found
	}
	// Only the last write before the read is near enough to be sure of.
	writes := w.Graph().Writes
	before := len(writes) - len(w.Graph().WritesAfter(read.At))
	if before == 0 {
		return found
	}
	first := writes[before-1]
	if first.Kind != w.Kind || !first.IsSentAsIs() || !first.Rewrites() || len(provenance.ComputeHistory(first).Changes) == 0 {
		return found
	}
	if first.Identify().IsSame(read.Call.IdentifyRead()) && valueflow.Reaches(first.Sent, read.At) && valueflow.MayExecuteInOrder(first.Sent, w.At) {
		isBetween := func(p valueflow.Point) bool { return valueflow.Reaches(first.Sent, p) && valueflow.Reaches(p, read.At) }
		found.Consider(first, provenance.InDeletion(first.At).Or(waitsBetween(first.Sent, read.At)).Or(ChecksCache(first, isBetween)).Not())
	}
	return found
}

// waitsBetween answers whether the code gives a cache time to catch up between two points.
func waitsBetween(a, b valueflow.Point) tristate.Answer {
	for l := range b.Loops {
		if l.Loop != nil && l.Waits && !l.Holds(a) {
			return tristate.True(b.In(l.F).Pos(), "each round of this loop waits")
		}
	}
	calls := a.F.Graph.Calls
	for _, c := range calls[sort.Search(len(calls), func(i int) bool { return a.Before(calls[i].At) }):] {
		if b.Before(c.At) {
			break
		}
		if c.Effect.Role == catalog.Sleep || c.Effect.Role == catalog.Retry {
			return tristate.True(c.At.Pos(), "this waits for the cache")
		}
	}
	return tristate.Answer{}
}

// Coincide reports whether two writes come together only on a pass that has separate reasons for each.
func Coincide(first, second *valueflow.Write) bool {
	return MayGoAlone(first, second) && !valueflow.IsPostDominatedBy(first.Sent, second.At)
}

// MayGoAlone reports whether a pass can send the second of two writes without the first.
func MayGoAlone(first, second *valueflow.Write) bool {
	return !valueflow.Dominates(first.Sent, second.At)
}

// IsJustWritten reports whether the object is surely the reply to another change of it by the same function.
func IsJustWritten(w *valueflow.Write) bool {
	versions := provenance.Versions(w)
	if len(versions) != 1 || versions[0].Is != valueflow.Reply {
		return false
	}
	return versions[0].At.F == w.At.F && versions[0].Call.Effect.Verb != catalog.Create
}

// IsReadLive reports whether the write sends the version of one read that the server itself has answered.
func IsReadLive(w *valueflow.Write) bool { return readOf(w) != nil && !IsReadFromCache(w) }
