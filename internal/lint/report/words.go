package report

import (
	"fmt"
	"path/filepath"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// What names the claim's write as seen from its site: "Update of the Widget", or "the update of the Widget in save".
func (c *Claim) What() string {
	w := c.write
	if c.Site().F == w.At.F && c.Site().I == w.At.I {
		return w.Name() + " of " + Target(w)
	}
	return fmt.Sprintf("the %s of %s in %s", w.Verb, Target(w), c.Site().Name())
}

// By names the function in which something happens, if that is not where the claim's site is.
func (c *Claim) By(at valueflow.Point) string {
	if at.F == c.Site().F {
		return ""
	}
	return " in func " + at.Func()
}

// ShortPlace names a place in a message that stands at another: by its file and line, and its folder if that differs.
// This is the same from any working directory, since hosts cache messages.
func ShortPlace(pos, from source.Pos) string {
	name := filepath.Base(pos.File)
	if dir := filepath.Dir(pos.File); dir != filepath.Dir(from.File) {
		name = filepath.Base(dir) + "/" + name
	}
	return fmt.Sprintf("%s:%d", name, pos.Line)
}

// Noun names a kind in a message.
func Noun(kind string) string {
	if kind == "" {
		return "object"
	}
	return catalog.Short(kind)
}

// Target names what a write changes: "the Widget's status".
func Target(w *model.Write) string {
	switch {
	case w.Endpoint != catalog.Status:
		return "the " + Noun(w.Kind)
	case w.Kind == "":
		return "the status"
	}
	return "the " + Noun(w.Kind) + "'s status"
}

// Round names one run of the code around a write: a reconciler has passes, and a timer has none.
func Round(w *model.Write) string {
	if w.IsInPass() {
		return "pass"
	}
	return "run"
}

// Rival words who has done something: "others have", or a controller by its name.
func Rival(name string) string {
	if name == "" {
		return "others have"
	}
	return name + " has"
}
