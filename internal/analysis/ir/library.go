package ir

import (
	"slices"
	"strings"
)

// Library gives access to the summaries of a package and of all that it imports. It is not safe for concurrent use.
type Library struct {
	load  map[string]func() *Unit
	paths []string
	impls map[*Callee][]Target
	bound map[string][]Target

	implementers map[*Callee][]string
	unrolled     map[unrolling]Unrolled
}

// Target is a function that a dynamic call may reach.
type Target struct {
	Unit    *Unit // the one that Callee and Via refer to
	Callee  *Callee
	Recv    string // the type that has the method
	Via     []Embed
	Bound   bool
	Manager string // see Binding
}

// NewLibrary makes an empty library.
func NewLibrary() *Library {
	return &Library{
		load: map[string]func() *Unit{}, impls: map[*Callee][]Target{}, bound: map[string][]Target{},
		implementers: map[*Callee][]string{}, unrolled: map[unrolling]Unrolled{},
	}
}

// Add makes a package known. Its unit is loaded only when it is needed.
func (l *Library) Add(path string, load func() *Unit) {
	if l.load[path] == nil {
		l.paths = append(l.paths, path)
	}
	l.load[path] = load
}

// Has reports whether a package is summarised.
func (l *Library) Has(path string) bool { return l.load[path] != nil }

// Unit returns a package's summaries, or nil.
func (l *Library) Unit(path string) *Unit {
	if load := l.load[path]; load != nil {
		return load()
	}
	return nil
}

// Body returns the summary of a callee, or nil.
func (l *Library) Body(c *Callee) *Func {
	if u := l.Unit(c.Pkg); u != nil && c.Iface == 0 {
		return u.byID[c.ID]
	}
	return nil
}

// Method finds a method of a concrete type.
func (l *Library) Method(typeName, name string) (Target, bool) {
	if u := l.Unit(PackageOf(typeName)); u != nil && u.named[typeName] != nil {
		return u.named[typeName].find(u, Method{Name: name})
	}
	return Target{}, false
}

func (n *Named) find(u *Unit, want Method) (Target, bool) {
	i := slices.IndexFunc(n.Methods, func(m Method) bool { return m.Matches(want) })
	if i < 0 {
		return Target{}, false
	}
	return Target{Unit: u, Callee: &u.Callees[n.Methods[i].Callee], Recv: n.Name, Via: n.Methods[i].Via}, true
}

// Implementations lists what a call through an interface of a summarised package may reach, mocks aside.
func (l *Library) Implementations(from *Unit, c *Callee) []Target {
	targets, ok := l.impls[c]
	if ok || !l.Has(c.Pkg) {
		return targets
	}
	for _, name := range l.Implementers(from, c) {
		// A type that only passes the method on to an interface, or to a type already listed, adds nothing.
		t, _ := l.Method(name, c.Name)
		if t.Callee != nil && t.Callee.Iface == 0 && !slices.ContainsFunc(targets, func(o Target) bool { return o.Callee.ID == t.Callee.ID }) {
			targets = append(targets, t)
		}
	}
	l.impls[c] = targets
	return targets
}

// Implementers names the types that have all the methods of the interface through which a call goes, mocks aside.
func (l *Library) Implementers(from *Unit, c *Callee) []string {
	names, ok := l.implementers[c]
	if ok || !l.Has(c.Pkg) {
		return names
	}
	want := from.Ifaces[c.Iface-1]
	for _, path := range l.paths {
		u := l.Unit(path)
		for i := range u.Named {
			n := &u.Named[i]
			lacks := func(m Method) bool { _, ok := n.find(u, m); return !ok }
			if !n.Mock && len(n.Methods) >= len(want) && !slices.ContainsFunc(want, lacks) {
				names = append(names, n.Name)
			}
		}
	}
	l.implementers[c] = names
	return names
}

// Stored lists the functions that a field or variable is given, in its own package or in from.
func (l *Library) Stored(name string, from *Unit) []Target {
	targets, ok := l.bound[name]
	if ok {
		return targets
	}
	pkg := PackageOf(name)
	if !l.Has(pkg) {
		pkg = PackageOf(pkg)
	}
	for _, u := range slices.Compact([]*Unit{l.Unit(pkg), from}) {
		if u == nil {
			continue
		}
		targets = append(targets, l.boundIn(u, name)...)
	}
	l.bound[name] = targets
	return targets
}

func (l *Library) boundIn(u *Unit, name string) (targets []Target) {
	for _, b := range u.Bindings {
		switch {
		case b.Name != name:
		case b.Relays != "":
			targets = append(targets, l.handed(b.Relays)...)
		case b.Made:
			targets = append(targets, l.Body(&u.Callees[b.Callee]).returned()...)
		default:
			targets = append(targets, Target{Unit: u, Callee: &u.Callees[b.Callee], Bound: b.Bound, Manager: b.Manager})
		}
	}
	return targets
}

// handed lists the functions that any package hands to a parameter, unless one of them writes. One constructor may
// serve many controllers, and none of them is to be charged with the writes of another.
func (l *Library) handed(param string) []Target {
	targets, ok := l.bound[param]
	if ok {
		return targets
	}
	l.bound[param] = nil // for a constructor that calls itself
	for _, path := range l.paths {
		targets = append(targets, l.boundIn(l.Unit(path), param)...)
	}
	mayWrite := func(t Target) bool { body := l.Body(t.Callee); return body == nil || body.Does&Writes != 0 }
	if !slices.ContainsFunc(targets, mayWrite) {
		l.bound[param] = targets
	}
	return l.bound[param]
}

// Table returns the function that fills in a package variable, or nil unless its own package and from leave it at that.
func (l *Library) Table(name string, from *Unit) *Func {
	if u := l.Unit(PackageOf(name)); u != nil && !slices.Contains(from.Changes, name) {
		return u.tables[name]
	}
	return nil
}

// returned lists the closures that a function, which may be nil, returns.
func (f *Func) returned() []Target {
	var targets []Target
	for i := 0; f != nil && i < len(f.Code); i++ {
		if in := &f.Code[i]; in.Op == Return && len(in.Args) > 0 {
			v := in.Args[0]
			if f.Code[v].Op == Alias {
				v = f.Code[v].Args[0]
			}
			if f.Code[v].Op == Closure {
				targets = append(targets, Target{Unit: f.Unit.Unit, Callee: f.CalleeOf(v), Bound: f.Code[v].Flags&Bound != 0})
			}
		}
	}
	return targets
}

// PackageOf strips the last part from a qualified name.
func PackageOf(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }

// HasDefault reports whether a field of a named struct is marked as having a default.
func (l *Library) HasDefault(typeName, field string) bool {
	u := l.Unit(PackageOf(typeName))
	return u != nil && slices.Contains(u.Defaulted, typeName[len(u.Path)+1:]+"."+field)
}
