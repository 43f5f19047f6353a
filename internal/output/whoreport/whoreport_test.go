package whoreport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/output"
	"github.com/conflictlint/conflictlint/internal/output/kindmap"
)

func at(line int32) output.Place { return output.Place{File: "c.go", Line: line, Column: 1} }

func operator() *kindmap.Map {
	maps := kindmap.API{Type: "k8s.io/api/core/v1.ConfigMap", Resource: kindname.Resource{Plural: "configmaps"}}
	return &kindmap.Map{
		Controllers: []kindmap.Controller{{Name: "Bundle", Resync: "every 1m0s"}, {Name: "Any"}, {Name: "Hook", Role: inventory.Webhook}},
		Kinds: []*kindmap.Kind{{API: maps, Watches: []kindmap.Watch{{Controller: "Bundle", Passes: "every event"}}, Writes: []kindmap.Write{
			{Controller: "Any", Verb: "patch", API: maps, Place: at(1)},
			{Controller: "Bundle", Verb: "update", API: maps, Place: at(2), Names: []string{"ca"}, Complete: true, Fields: []kindmap.Field{{Path: "data[ca.crt]", Place: at(9)}}, Binaries: []string{"sidecar"}},
			{Controller: "Hook", Verb: inventory.Mutate, API: maps, Place: at(3), Complete: true, Fields: []kindmap.Field{{Path: "metadata.labels[*]", Place: at(3)}}},
		}}},
		OtherWrites: []kindmap.Write{{Controller: "Send", Verb: "create", API: kindmap.API{Resource: kindname.Unknown}, Place: at(4)}},
	}
}

func ask(t *testing.T, m *kindmap.Map, object, field string) *Answer {
	t.Helper()
	q, err := Ask(object, field)
	if err != nil {
		t.Fatal(err)
	}
	return New(m, q)
}

func TestWriters(t *testing.T) {
	for question, want := range map[[2]string]string{
		{"cm"}:                           "Any[] Bundle[] Hook[] Send[kind]",
		{"ConfigMap/ca"}:                 "Bundle[] Any[name] Hook[name] Send[kind name]",
		{` configmaps "ca" `}:            "Bundle[] Any[name] Hook[name] Send[kind name]",
		{"core/v1.ConfigMap/other"}:      "Any[name] Hook[name] Send[kind name]",
		{"cm", "data"}:                   "Bundle[] Any[fields] Send[kind fields]",
		{"cm", "metadata.labels[owner]"}: "Hook[] Any[fields] Send[kind fields]",
		{"secrets"}:                      "Send[kind]",
	} {
		var got []string
		for _, w := range ask(t, operator(), question[0], question[1]).Writers {
			got = append(got, fmt.Sprint(w.Name, w.Writes[0].Unknown))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %s, want %s", question, got, want)
		}
	}
}

func TestText(t *testing.T) {
	m := operator()
	m.Kinds[0].Writes[1].Manager = "a\nb"
	m.OtherWrites[0].Controller = "Send\x1b[2J"
	var b strings.Builder
	const want = `Bundle, in sidecar: resyncs every 1m0s
  c.go:2:1: update, named ca, as field manager "a\nb"
    sets data[ca.crt] (c.go:9)
  woken by configmaps (every event)

Possible writers:

Any
  c.go:1:1: patch (possible: unknown name and fields)
  no watch is in sight

Send` + "\ufffd" + `[2J
  c.go:4:1: create (possible: unknown kind and name and fields)
  no controller in sight leads to it
`
	if err := text(&b, ask(t, m, "cm/ca", "data")); err != nil || b.String() != want {
		t.Errorf("got error %v and\n%s", err, &b)
	}
}

func TestBadQuestions(t *testing.T) {
	for _, object := range []string{"", "./...", "cm/", "cm/a/b", "/ca"} {
		if q, err := Ask(object, ""); err == nil {
			t.Errorf("%q is taken for %+v", object, q)
		}
	}
	if err := ask(t, operator(), "confgimaps", "").UnknownResource(); err == nil || !strings.Contains(err.Error(), `"configmaps"`) {
		t.Errorf("got %v", err)
	}
}
