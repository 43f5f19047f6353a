package driver_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

const layers = module + `-- a/a.go --
package a
import ("demo/b"; "demo/c")
func F() { var t c.T[int] = b.V; println(t.Get()) }
-- b/b.go --
package b
import "demo/c"
var V c.T[int]
func None[T any]() {}
-- c/c.go --
package c
type T[E any] struct{ e E }
func (t T[E]) Get() E { return t.e }`

func TestTypesFromTheCacheAndFromSourceAgree(t *testing.T) {
	drivertest.Enter(t, layers)
	o := options(t, "./a")
	expect(t, o, "a/a.go:3:34 int")
	entries, err := filepath.Glob(filepath.Join(os.Getenv("CONFLICTLINT_CACHE"), "*"))
	drivertest.Must(t, err)
	if len(entries) != 6 {
		t.Fatalf("%d entries, want the results and the types of three packages", len(entries))
	}
	for _, entry := range entries {
		drivertest.Must(t, os.Truncate(entry, 40))
		drivertest.Write(t, "a/a.go", drivertest.Read(t, "a/a.go")+"// edited\n")
		expect(t, o, "a/a.go:3:34 int")
	}
}

func TestErrorsDoNotDependOnCachedTypes(t *testing.T) {
	drivertest.Enter(t, layers)
	drivertest.Edit(t, "a/a.go", "println(t.Get())", "_ = t; b.None()")
	o := options(t, "./a")
	for range 2 {
		outcome := expect(t, o, "error: a/a.go:3:", "error: packages not analysed")
		if got, want := outcome.Errors[0].Message, "in call to b.None, cannot infer T"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
