package driver

import (
	"crypto/sha256"
	"go/types"

	"github.com/conflictlint/conflictlint/internal/driver/cache"
	"github.com/conflictlint/conflictlint/internal/driver/typedata"
)

func (u *unit) typesKey() cache.Key { return sha256.Sum256(append([]byte("types "), u.key[:]...)) }

func (r *run) setTypes(u *unit, pkg *types.Package) {
	u.types = pkg
	r.ids.Store(pkg, u.ID)
}

// storeTypes caches the types that u has got from its source.
// Those that cgo makes depend on more than the key covers.
func (r *run) storeTypes(u *unit) {
	if r.Cache == nil || u.Cgo && !u.Standard || r.edited.Load() {
		return
	}
	data, ok := typedata.Encode(u.types, func(pkg *types.Package) string {
		value, _ := r.ids.Load(pkg)
		id, _ := value.(string)
		return id
	})
	if ok {
		r.Cache.Put(u.typesKey(), data)
	}
}

// restoreTypes sets u.types from the cache, if they are there.
func (r *run) restoreTypes(u *unit) bool {
	if r.Cache == nil {
		return false
	}
	var data *typedata.Data
	r.work(u, func(*worker) {
		if entry, ok := r.Cache.Get(u.typesKey()); ok {
			data = typedata.Open(entry)
		}
	})
	if data == nil {
		return false
	}
	var needed []*unit
	for _, id := range data.Needs {
		needed = append(needed, r.byID[id]) // the key covers the IDs of all that lies beneath u
	}
	if !r.needTypes(needed) {
		return false
	}
	r.work(u, func(*worker) {
		if pkg := data.Decode(func(id string) *types.Package { return r.byID[id].types }); pkg != nil {
			r.setTypes(u, pkg)
		}
	})
	return u.types != nil
}
