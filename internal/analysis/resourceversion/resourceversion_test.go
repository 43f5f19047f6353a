package resourceversion_test

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestSpent(t *testing.T) {
	spent := func(w *valueflow.Write) string {
		return flowtest.List(resourceversion.FindStaleResourceVersion(w), func(earlier *valueflow.Write) string { return earlier.Name() })
	}
	around := func(update string) string {
		return "w.Spec.Size = 1; var err error; if " + update + `; err != nil { return err }
			w.Status.Size = 1; _, err = r.widgets.UpdateStatus(w); return err`
	}
	flowtest.Ask(t, spent, []flowtest.Case{
		{Name: "the reply is dropped", Body: around("_, err = r.widgets.Update(w)"), Want: "Update"},
		{Name: "the reply is kept", Body: around("w, err = r.widgets.Update(w)"), Want: "no"},
		{Name: "it is read again", Body: around("_, err = r.widgets.Update(w); err != nil { return err }; if err = c.Get(name, w)"), Want: "no"},
	})
}

func TestResent(t *testing.T) {
	resent := func(w *valueflow.Write) string {
		retry, _ := errorflow.OnConflict(w).Retry()
		return resourceversion.ResendsStaleObject(w, retry).Truth.String()
	}
	retry := func(first string) string {
		return "return api.RetryOnConflict(func() error { " + first + "; w.Spec.Size = 1; _, err := r.widgets.Update(w); return err })"
	}
	flowtest.Ask(t, resent, []flowtest.Case{
		{Name: "read before the retry", Body: retry(""), Want: "yes"},
		{Name: "read in it", Body: retry("if err := c.Get(name, w); err != nil { return err }"), Want: "no"},
		{Name: "another object is read in it", Body: retry(`if err := c.Get("other", &api.Widget{}); err != nil { return err }`), Want: "yes"},
	})
}
