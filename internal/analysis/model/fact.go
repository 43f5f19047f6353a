package model

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Fact carries the summaries of a package and of all that it imports, since go vet drops the facts of
// indirect imports. It never changes once made, and shares its units with the facts that it was made from.
type Fact struct {
	own   *unit
	units []*unit // by path, own among them
}

// unit is what one package adds. It is encoded at most once, and decoded only if it is needed.
type unit struct {
	header
	content        *ir.Unit
	encode, decode sync.Once
}

type header struct {
	Path        string
	Client      bool // it imports a Kubernetes client, perhaps indirectly
	Controllers []*Controller
	Handlers    []ir.Method
	Lends       bool
	Statuses    []string // kinds that it shows to have a status subresource
	Roots       []string // see ir.Unit
	Code        []byte   // the summaries, compressed

	CreatesManager bool
	ReadYourWrites tristate.Answer // see findReadYourWrites
}

// AFact marks Fact as an analysis.Fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return fmt.Sprintf("summaries of %d packages", len(f.units)) }

func newFact(own *unit, imports []*Fact) *Fact {
	f := &Fact{own: own}
	seen := map[string]bool{}
	if own != nil {
		f.units, seen[own.Path] = []*unit{own}, true
	}
	for _, imp := range imports {
		for _, u := range imp.units {
			if !seen[u.Path] {
				f.units, seen[u.Path] = append(f.units, u), true
			}
		}
	}
	slices.SortFunc(f.units, func(a, b *unit) int { return cmp.Compare(a.Path, b.Path) })
	return f
}

func (f *Fact) has(path string) bool {
	_, found := slices.BinarySearchFunc(f.units, path, func(u *unit, path string) int { return cmp.Compare(u.Path, path) })
	return found
}

func (u *unit) encoded() header {
	u.encode.Do(func() {
		if u.Code != nil {
			return
		}
		var buf bytes.Buffer
		w, err := flate.NewWriter(&buf, flate.BestSpeed)
		if err == nil {
			err = errors.Join(gob.NewEncoder(w).Encode(u.content), w.Close())
		}
		if err != nil {
			panic(fmt.Errorf("encoding the summaries of %s: %w", u.Path, err))
		}
		u.Code = buf.Bytes()
	})
	return u.header
}

func (u *unit) code() *ir.Unit {
	u.decode.Do(func() {
		if u.content != nil {
			return
		}
		c := new(ir.Unit)
		if err := gob.NewDecoder(flate.NewReader(bytes.NewReader(u.Code))).Decode(c); err != nil {
			panic(fmt.Errorf("decoding the summaries of %s: %w", u.Path, err))
		}
		c.Link()
		u.content = c
	})
	return u.content
}

func encode(units ...*unit) ([]byte, error) {
	var headers []header
	for _, u := range units {
		headers = append(headers, u.encoded())
	}
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(headers)
	return buf.Bytes(), err
}

func decode(data []byte) ([]*unit, error) {
	var headers []header
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&headers); err != nil {
		return nil, err
	}
	units := make([]*unit, len(headers))
	for i, h := range headers {
		units[i] = &unit{header: h}
	}
	return units, nil
}

// GobEncode encodes the fact for drivers that keep facts on disk.
func (f *Fact) GobEncode() ([]byte, error) { return encode(f.units...) }

// GobDecode is the inverse of GobEncode.
func (f *Fact) GobDecode(data []byte) (err error) {
	f.units, err = decode(data)
	return err
}

// Own encodes the part of the fact that the package itself adds.
func (f *Fact) Own() ([]byte, error) {
	if f.own == nil {
		return encode()
	}
	return encode(f.own)
}

// Restore rebuilds a package's fact from the result of Own and the facts of its direct imports.
func Restore(own []byte, imports []*Fact) (*Fact, error) {
	units, err := decode(own)
	if err != nil || len(units) == 0 {
		return newFact(nil, imports), err
	}
	return newFact(units[0], imports), nil
}
