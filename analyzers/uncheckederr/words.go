package uncheckederr

import (
	"fmt"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// failure names what is lost with the error of a call. Of several writes behind one call, its arguments may rule some
// out in ways that are not seen, so none is singled out.
func failure(w *model.Write, call model.Point) string {
	switch sole, ofKind := w.IsSoleIn(call); {
	case sole:
		return fmt.Sprintf("a failed %s of %s", w.Verb, report.Target(w))
	case ofKind:
		return "a failed write of the " + report.Noun(w.Kind)
	}
	return "a failure of one of its writes"
}

// unlessRoutine names the error that a write meets when its work is already done, and that must not be returned.
func unlessRoutine(w *model.Write, call model.Point) string {
	switch sole, _ := w.IsSoleIn(call); {
	case sole && w.Verb == catalog.Create:
		return ", unless it is AlreadyExists"
	case sole && w.Verb == catalog.Delete:
		return ", unless it is NotFound"
	}
	return ""
}
