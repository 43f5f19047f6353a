package kindmap

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/output"
)

// Version is that of the map's JSON. It stays the same when keys are added.
const Version = 1

const howToSave = `save one with "conflictlint map -format json"`

// Empty returns a map of no code.
func Empty() *Map { return New(new(inventory.Inventory), nil, "", "") }

// Read reads a saved map.
func Read(name string) (*Map, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	m, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

func parse(text []byte) (*Map, error) {
	var head struct {
		Version int
		Kinds   json.RawMessage
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return nil, fmt.Errorf("not a map (%w); %s", err, howToSave)
	case head.Version > Version:
		return nil, fmt.Errorf("the map has version %d, and this conflictlint reads version %d; upgrade it", head.Version, Version)
	case head.Kinds == nil:
		return nil, errors.New(`not a map, since it has no "kinds"; ` + howToSave)
	case head.Version < 1:
		return nil, errors.New("the map is from a release that saved no names, fields or version; " + howToSave)
	}
	m := new(Map)
	if err := json.Unmarshal(text, m); err != nil {
		return nil, fmt.Errorf("the map is damaged: %w", err)
	}
	if slices.Contains(m.Kinds, nil) {
		return nil, errors.New("the map is damaged: a kind is null")
	}
	m.markAsSaved()
	return m, nil
}

// markAsSaved starts each place with the map's source, so that it is not taken for one in the working directory.
func (m *Map) markAsSaved() {
	move := func(o *Origin, places []*output.Place) {
		if o.SavedIn != "" { // the map was itself made with saved ones
			return
		}
		o.SavedIn = m.Source
		for _, p := range places {
			if _, cached, ok := strings.Cut(p.File, "/pkg/mod/"); ok && strings.HasPrefix(p.File, "../") {
				p.File = cached
			} else {
				p.File = path.Join(m.Source, p.File)
			}
		}
	}
	for w := range m.Writes {
		move(&w.Origin, w.places())
	}
	for i := range m.Controllers {
		c := &m.Controllers[i]
		places := append(c.AsRival.places(), &c.Place)
		for j := range c.Requeues {
			places = append(places, &c.Requeues[j].Place)
		}
		for _, k := range m.Kinds {
			for j := range k.Watches {
				if k.Watches[j].Controller == c.Name {
					places = append(places, &k.Watches[j].Place)
				}
			}
		}
		move(&c.Origin, places)
	}
}

func (w *Write) places() []*output.Place {
	places := []*output.Place{&w.Place}
	for i := range w.Fields {
		places = append(places, &w.Fields[i].Place)
	}
	for i := range w.Calls {
		places = append(places, &w.Calls[i].Place)
	}
	for i := range w.Findings {
		places = append(places, &w.Findings[i].Place)
	}
	return places
}

// Add adds a saved map, less the packages whose controllers this one has already.
func (m *Map) Add(saved *Map) {
	packages := map[string]bool{}
	for _, c := range m.Controllers {
		packages[c.Package] = true
	}
	names := map[string]string{}
	for _, c := range saved.Controllers {
		if !packages[c.Package] {
			names[c.Name] = m.add(c)
		}
	}
	for _, theirs := range saved.Kinds {
		for _, w := range theirs.Watches {
			if w.Controller = names[w.Controller]; w.Controller != "" {
				k := m.kind(m.sameAs(theirs.API))
				k.Watches = append(k.Watches, w)
			}
		}
		for _, w := range theirs.Writes {
			if w.Controller = names[w.Controller]; w.Controller != "" {
				k := m.kind(m.sameAs(theirs.API))
				k.Writes = append(k.Writes, w)
			}
		}
	}
	sources := map[string]bool{m.Source: true}
	for _, w := range m.OtherWrites {
		sources[w.SavedIn] = true
	}
	for _, w := range saved.OtherWrites {
		if !sources[w.SavedIn] {
			m.OtherWrites = append(m.OtherWrites, w)
		}
	}
	m.arrange()
}

// sameAs returns the map's own names for a kind, of which each repository may have a Go type of its own.
func (m *Map) sameAs(api API) API {
	version := func(a API) string {
		if word := path.Base(ir.PackageOf(a.Type)); kindname.IsVersion(word) {
			return word
		}
		return ""
	}
	for _, k := range m.Kinds {
		sameVersion := version(k.API) == version(api) || version(k.API) == "" || version(api) == ""
		if api.IsKnown() && k.Resource == api.Resource && sameVersion {
			return k.API
		}
	}
	return api
}
