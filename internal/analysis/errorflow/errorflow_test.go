package errorflow_test

import (
	"fmt"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestLost(t *testing.T) {
	lost := func(w *valueflow.Write) string {
		_, answer := errorflow.OnError(w).Lost()
		return answer.Truth.String()
	}
	flowtest.Ask(t, lost, []flowtest.Case{
		{Name: "returned", Body: "return c.Update(w)", Want: "no"},
		{Name: "wrapped", Body: `if err := c.Update(w); err != nil { return fmt.Errorf("save: %w", err) }; return nil`, Want: "no"},
		{Name: "joined", Body: "var errs []error; errs = append(errs, c.Update(w)); return errors.Join(errs...)", Want: "no"},
		{Name: "logged", Body: "if err := c.Update(w); err != nil { log.Print(err) }; return nil", Want: "yes"},
		{Name: "logged by a helper", Body: "return quiet(c.Update(w))", Decls: "func quiet(err error) error { log.Print(err); return nil }", Want: "yes"},
		{Name: "unread", Body: "c.Update(w); return nil", Want: "yes"},
	})
}

func TestLostInDeeplyNestedCalls(t *testing.T) {
	const depth = 20
	nest := func(name, innermost, expected string) flowtest.Case {
		declarations := fmt.Sprintf("func handle%d(err error) error { %s }\n", depth, innermost)
		for i := range depth {
			declarations += fmt.Sprintf("func handle%d(err error) error { if err == nil { return nil }; return handle%d(err) }\n", i, i+1)
		}
		return flowtest.Case{Name: name, Body: "return handle0(c.Update(w))", Decls: declarations, Want: expected}
	}
	flowtest.Ask(t, func(w *valueflow.Write) string {
		_, answer := errorflow.OnError(w).Lost()
		return answer.Truth.String()
	}, []flowtest.Case{
		nest("logged", "log.Print(err); return nil", "yes"),
		nest("returned", "log.Print(err); return err", "no"),
	})
}

func TestDiscarded(t *testing.T) {
	discarded := func(w *valueflow.Write) string {
		d, answer := errorflow.OnError(w).Discarded()
		if !answer.IsYes() {
			return answer.Truth.String()
		}
		return d.At.Name()
	}
	const save = "func save(c api.Client, w *api.Widget) error { return c.Update(w) }"
	flowtest.Ask(t, discarded, []flowtest.Case{
		{Name: "at the write", Body: "c.Update(w); return nil", Want: "Update"},
		{Name: "at a caller", Body: "_ = save(c, w); return nil", Decls: save, Want: "save"},
		{Name: "deferred", Body: "defer save(c, w); return nil", Decls: save, Want: "save"},
		{Name: "returned", Body: "return save(c, w)", Decls: save, Want: "no"},
	})
}

func TestRetried(t *testing.T) {
	flowtest.Ask(t, func(w *valueflow.Write) string { return errorflow.Retried(w).Truth.String() }, []flowtest.Case{
		{Name: "by a helper", Body: "return api.RetryOnConflict(func() error { return c.Update(w) })", Want: "yes"},
		{Name: "by a loop", Body: "for { if err := c.Update(w); err == nil { return nil } }", Want: "yes"},
		{Name: "left to the queue", Body: "return c.Update(w)", Want: "no"},
	})
}
