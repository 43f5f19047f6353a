package kindmap

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/eventfilter"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/output"
)

// Rival is what the checks need to know of a controller in another repository. It mirrors the model's types, so that
// those can change while saved maps stay readable.
type Rival struct {
	Watches  []rivalWatch   `json:"watches,omitempty"`
	Requests []rivalRequest `json:"requests"`
}

type rivalWatch struct {
	Type string `json:"type"`
	output.Place
	Primary  bool       `json:"primary,omitempty"`
	Assumed  bool       `json:"assumed,omitempty"`
	Filtered bool       `json:"filtered,omitempty"`
	Ways     []rivalWay `json:"ways,omitempty"`
}

type rivalWay struct {
	Tests  []rivalTest `json:"tests,omitempty"`
	Gated  bool        `json:"gated,omitempty"`
	Unread bool        `json:"unread,omitempty"`
}

type rivalTest struct {
	Field   field.Path `json:"field"`
	Differs bool       `json:"differs,omitempty"`
	Partly  bool       `json:"partly,omitempty"`
}

type rivalRequest struct {
	Type string `json:"type"`
	kindname.Resource
	output.Place
	Site     output.Place `json:"site"`
	Verb     string       `json:"verb"`
	Status   bool         `json:"status,omitempty"`
	Raw      bool         `json:"raw,omitempty"`
	Lost     bool         `json:"lost,omitempty"`
	Manager  string       `json:"manager,omitempty"`
	Object   string       `json:"object,omitempty"`
	Target   string       `json:"target,omitempty"`
	Edits    []rivalEdit  `json:"edits,omitempty"`
	Complete bool         `json:"complete,omitempty"`
}

type rivalEdit struct {
	Field field.Path `json:"field"`
	Name  string     `json:"name,omitempty"`
	List  field.Path `json:"list,omitempty"`
	Value string     `json:"value,omitempty"`
	Blind bool       `json:"blind,omitempty"`
}

var rivalVerbs = map[catalog.Verb]string{
	catalog.Create: "create", catalog.Update: "update", catalog.Patch: "patch", catalog.Apply: "apply", catalog.Delete: "delete", catalog.Ensure: "ensure",
}

func (b builder) rival(c *model.Controller) *Rival {
	rival := new(Rival)
	for _, w := range c.Watches {
		ways := convert(w.Filter, func(way eventfilter.Way) rivalWay {
			return rivalWay{convert(way.Tests, func(t eventfilter.Test) rivalTest { return rivalTest{t.Field, t.Differs, t.Partly} }), way.Gated, way.Unread}
		})
		rival.Watches = append(rival.Watches, rivalWatch{w.Kind, b.at(w.Pos), w.Primary, w.Assumed, w.Filtered, ways})
	}
	for _, r := range c.Writes {
		if r.Kind == "" { // which is nobody's rival
			continue
		}
		rival.Requests = append(rival.Requests, rivalRequest{
			Type: r.Kind, Resource: b.APIs[r.Kind].Resource, Place: b.at(r.Pos), Site: b.at(r.Site), Verb: rivalVerbs[r.Verb], Status: r.Status, Raw: r.Raw, Lost: r.Lost,
			Manager: r.Manager, Object: r.Sends.Object, Target: r.Sends.Target, Complete: r.Sends.Complete,
			Edits: convert(r.Sends.Edits, func(e payload.Brief) rivalEdit { return rivalEdit{e.Field, e.Name, e.List, e.Value, e.Blind} }),
		})
	}
	return rival
}

// Rivals returns the controllers of a saved map as the checks know them.
func (m *Map) Rivals() *inventory.Rivals {
	var controllers []*model.Controller
	resources := map[string]kindname.Resource{}
	for _, c := range m.Controllers {
		if c.AsRival == nil {
			continue
		}
		for _, r := range c.AsRival.Requests {
			resources[r.Type] = r.Resource
		}
		controllers = append(controllers, &model.Controller{
			Name: c.Name, Package: c.Package, Pos: position(c.Place), Registered: position(c.Place), Schedule: model.Schedule{RunsAs: c.RunsAs, Resync: c.Resync},
			Watches: convert(c.AsRival.Watches, rivalWatch.watch), Writes: convert(c.AsRival.Requests, rivalRequest.request),
		})
	}
	return inventory.NewRivals(controllers, resources)
}

func (w rivalWatch) watch() model.Watch {
	filter := convert(w.Ways, func(way rivalWay) eventfilter.Way {
		tests := convert(way.Tests, func(t rivalTest) eventfilter.Test {
			return eventfilter.Test{Field: t.Field, Differs: t.Differs, Partly: t.Partly}
		})
		return eventfilter.Way{Tests: tests, Gated: way.Gated, Unread: way.Unread}
	})
	return model.Watch{Kind: w.Type, Pos: position(w.Place), Primary: w.Primary, Assumed: w.Assumed, Filtered: w.Filtered, Filter: filter}
}

func (r rivalRequest) request() model.Request {
	edits := convert(r.Edits, func(e rivalEdit) payload.Brief {
		return payload.Brief{Field: e.Field, Name: e.Name, List: e.List, Value: e.Value, Blind: e.Blind}
	})
	request := model.Request{
		Kind: r.Type, Pos: position(r.Place), Site: position(r.Site), Status: r.Status, Raw: r.Raw, Lost: r.Lost, Manager: r.Manager,
		Sends: payload.Summary{Object: r.Object, Target: r.Target, Edits: edits, Complete: r.Complete},
	}
	for verb, name := range rivalVerbs {
		if name == r.Verb {
			request.Verb = verb
		}
	}
	return request
}

func (r *Rival) places() (places []*output.Place) {
	if r == nil {
		return nil
	}
	for i := range r.Watches {
		places = append(places, &r.Watches[i].Place)
	}
	for i := range r.Requests {
		places = append(places, &r.Requests[i].Place, &r.Requests[i].Site)
	}
	return places
}

func position(p output.Place) source.Pos {
	return source.Pos{File: p.File, Line: p.Line, Col: p.Column}
}

func convert[A, B any](list []A, one func(A) B) (converted []B) {
	for _, item := range list {
		converted = append(converted, one(item))
	}
	return converted
}
