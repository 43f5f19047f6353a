package kindmap

import (
	"reflect"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/eventfilter"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
)

// TestRivalIsSavedWhole fails if a saved map loses something that the checks ask of another repository's controller.
func TestRivalIsSavedWhole(t *testing.T) {
	watch := model.Watch{
		Kind: widget, Pos: at(1), Filtered: true, Assumed: true, Primary: true,
		Filter: eventfilter.Filter{{Tests: []eventfilter.Test{{Field: ".Spec", Differs: true, Partly: true}}, Gated: true, Unread: true}},
	}
	request := model.Request{
		Kind: widget, Pos: at(2), Site: at(3), Verb: catalog.Apply, Status: true, Raw: true, Lost: true, Manager: "m",
		Sends: payload.Summary{Object: "a/b", Target: "a/c", Complete: true, Edits: []payload.Brief{{Field: ".A", Name: "A", List: ".B", Value: "1", Blind: true}}},
	}
	unasked := map[string]bool{"Kinds": true, "OnBehalf": true, "Func": true, "Call": true, "Calls": true, "BuiltAt": true}
	for _, part := range []any{watch, watch.Filter[0], watch.Filter[0].Tests[0], request, request.Sends, request.Sends.Edits[0]} {
		for field, value := range reflect.ValueOf(part).Fields() {
			if field.IsExported() && value.IsZero() && !unasked[field.Name] {
				t.Errorf("%T has the new field %s; save it in rival.go and set it here, or list it as unasked", part, field.Name)
			}
		}
	}

	c := &model.Controller{Name: "ctl.Main", Watches: []model.Watch{watch}, Writes: []model.Request{request}}
	saved, err := reopen(t, render(t, "json", mapOf(controller(c))))
	if err != nil {
		t.Fatal(err)
	}
	const file = "x.org/src/ctl/c.go"
	watch.Pos.File, request.Pos.File, request.Site.File = file, file, file
	rival := saved.Controllers[0].AsRival
	if got := rival.Watches[0].watch(); !reflect.DeepEqual(got, watch) {
		t.Errorf("got %+v\nwant %+v", got, watch)
	}
	if got := rival.Requests[0].request(); !reflect.DeepEqual(got, request) {
		t.Errorf("got %+v\nwant %+v", got, request)
	}
}
