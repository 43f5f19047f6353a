package inventory

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/kindname"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
)

// Rivals are the controllers of other repositories.
type Rivals struct {
	controllers []*model.Controller
	resources   map[string]kindname.Resource // of the kinds that they write
	hash        string
}

// NewRivals returns some controllers as rivals.
func NewRivals(controllers []*model.Controller, resources map[string]kindname.Resource) *Rivals {
	text, _ := json.Marshal([]any{controllers, resources}) // which are plain data
	return &Rivals{controllers, resources, fmt.Sprintf("%x", sha256.Sum256(text))}
}

// Hash identifies the rivals, which may be nil, for cache keys.
func (r *Rivals) Hash() string {
	if r == nil {
		return ""
	}
	return r.hash
}

// For returns the rivals as a package is to see them. Each repository may have a Go type of its own for one resource, so
// their kinds give way to those that the package's controllers write.
func (r *Rivals) For(p *model.Package, apis *APIs) (rivals []*model.Controller) {
	own := map[kindname.Resource]string{}
	for _, c := range p.Controllers {
		for _, w := range c.Writes {
			own[apis.Of(w.Kind).Resource] = w.Kind
		}
	}
	rename := func(kind *string) {
		if resource, saved := r.resources[*kind]; saved && resource.IsKnown() && own[resource] != "" {
			*kind = own[resource]
		}
	}
	for _, c := range r.controllers {
		rival := *c
		rival.Watches, rival.Writes = slices.Clone(c.Watches), slices.Clone(c.Writes)
		for i := range rival.Watches {
			rename(&rival.Watches[i].Kind)
		}
		for i := range rival.Writes {
			rename(&rival.Writes[i].Kind)
		}
		rivals = append(rivals, &rival)
	}
	return rivals
}
