// Package field names the parts of an object.
package field

import (
	"regexp"
	"strings"
)

// Path leads from a value to one of its parts. Its steps are ".Name" for a Go field, Elem and Star.
type Path string

// The steps that are no field.
const (
	Elem Path = ".[]" // any element of a slice or a map
	Star Path = ".*"  // what a pointer, slice, map or interface refers to
)

// Paths that API objects have in common.
const (
	Whole             Path = ""
	Spec              Path = ".Spec"
	Status            Path = ".Status"
	Items             Path = ".Items"
	TypeMeta          Path = ".TypeMeta"
	Meta              Path = ".ObjectMeta"
	Name                   = Meta + ".Name"
	Namespace              = Meta + ".Namespace"
	GenerateName           = Meta + ".GenerateName"
	UID                    = Meta + ".UID"
	Generation             = Meta + ".Generation"
	ResourceVersion        = Meta + ".ResourceVersion"
	CreationTimestamp      = Meta + ".CreationTimestamp"
	DeletionTimestamp      = Meta + ".DeletionTimestamp"
	ManagedFields          = Meta + ".ManagedFields"
	Labels                 = Meta + ".Labels"
	Annotations            = Meta + ".Annotations"
	Finalizers             = Meta + ".Finalizers"
	OwnerReferences        = Meta + ".OwnerReferences"
)

// Below returns what is left of p after prefix, if p lies at or below it.
func (p Path) Below(prefix Path) (Path, bool) {
	rest, ok := strings.CutPrefix(string(p), string(prefix))
	return Path(rest), ok && (rest == "" || rest[0] == '.')
}

// Under reports whether p lies at or below prefix.
func (p Path) Under(prefix Path) bool { _, ok := p.Below(prefix); return ok }

// Overlaps reports whether one path lies at or below the other.
func (p Path) Overlaps(q Path) bool { return p.Under(q) || q.Under(p) }

// Cut splits p around the first run of whole steps that equals steps.
func (p Path) Cut(steps Path) (before, after Path, found bool) {
	for i := 0; ; i++ {
		n := strings.Index(string(p[i:]), string(steps))
		if n < 0 {
			return p, "", false
		}
		i += n
		if after, ok := p[i:].Below(steps); ok {
			return p[:i], after, true
		}
	}
}

// Has reports whether p passes through the given steps. ".StatusCode" does not have ".Status".
func (p Path) Has(steps Path) bool { _, _, found := p.Cut(steps); return found }

// EndsIn reports whether p's last steps are the given ones.
func (p Path) EndsIn(steps Path) bool { return strings.HasSuffix(string(p), string(steps)) }

// After drops p's first steps, if they are the given ones.
func (p Path) After(steps Path) Path {
	if rest, ok := p.Below(steps); ok {
		return rest
	}
	return p
}

// Before drops p's last steps, if they are the given ones.
func (p Path) Before(steps Path) Path { return Path(strings.TrimSuffix(string(p), string(steps))) }

// Parent drops the last step.
func (p Path) Parent() Path { return p[:max(strings.LastIndexByte(string(p), '.'), 0)] }

// Last returns the last step.
func (p Path) Last() Path { return p[len(p.Parent()):] }

// Plain drops the steps through pointers.
func (p Path) Plain() Path { return Path(strings.ReplaceAll(string(p), string(Star), "")) }

// InMemory adds the step through its slice or map that each element has in memory, and lacks in a plain path.
func (p Path) InMemory() Path {
	return Path(strings.ReplaceAll(string(p), string(Elem), string(Star+Elem)))
}

// Spell writes p as Go code would, without embedded metadata.
func (p Path) Spell() string {
	text := strings.ReplaceAll(string(p.Plain().Before(Elem)), string(Elem), "[]")
	return strings.TrimPrefix(strings.ReplaceAll(text, string(Meta)+".", "."), ".")
}

// String names p in a message.
func (p Path) String() string {
	if name := strings.TrimSuffix(p.Spell(), ".Time"); name != "" {
		return name
	}
	return "the object"
}

// First returns the first step.
func (p Path) First() Path {
	if p == Whole {
		return p
	}
	if i := strings.IndexByte(string(p[1:]), '.'); i >= 0 {
		return p[:i+1]
	}
	return p
}

var unexported = regexp.MustCompile(`\.\p{Ll}`)

// IsExported reports whether every field on the path is exported, as each one is that gets encoded.
func (p Path) IsExported() bool { return !unexported.MatchString(string(p)) }
