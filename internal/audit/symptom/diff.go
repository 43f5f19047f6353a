package symptom

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// How is the way in which a field changes.
type How string

// The ways.
const (
	Order How = "order" // it has the same items
	Time  How = "time"
	Count How = "count" // a number, or the length of a list
	Value How = "value"
)

// change is one field that differs between two bodies. It holds no value.
type change struct {
	path     string
	how      How
	old, new uint64
}

const (
	maxDepth   = 32  // below which a value is compared whole
	maxChanges = 256 // that are told of one write
)

// bookkeeping lists the fields that the server sets with each change, or that a request may leave out.
var bookkeeping = []string{"kind", "apiVersion", "metadata.resourceVersion", "metadata.generation", "metadata.managedFields", "metadata.creationTimestamp", "metadata.uid"}

// differ compares two bodies.
type differ struct {
	partial   bool // only what both have counts
	ofStatus  bool // the write can have changed nothing but the status and the metadata
	notStatus bool // it cannot have changed the status, which has an endpoint of its own
	shared    bool // some field that counts is in both
	changes   []change
	depth     int
}

func (d *differ) values(path string, a, b gjson.Result) {
	switch {
	case d.partial && (!a.Exists() || !b.Exists()), len(d.changes) == maxChanges:
		return
	case a.Raw == b.Raw:
		d.shared = true
		return
	}
	d.depth++
	switch isObject := func(v gjson.Result) bool { return v.IsObject() || !v.Exists() }; {
	case d.depth < maxDepth && isObject(a) && isObject(b):
		d.objects(path, a, b)
	case d.depth < maxDepth && a.IsArray() && b.IsArray():
		d.lists(path, a, b)
	default:
		d.add(path, howOf(a, b), a, b)
	}
	d.depth--
}

func (d *differ) add(path string, how How, a, b gjson.Result) {
	d.shared, d.changes = true, append(d.changes, change{path, how, sum(a.Raw), sum(b.Raw)})
}

// mayChange reports whether the write can have changed a field at the top. If not, a write that the log lacks has.
func (d *differ) mayChange(top string) bool {
	if top == status {
		return !d.notStatus
	}
	return top == "metadata" || !d.ofStatus
}

func (d *differ) objects(path string, a, b gjson.Result) {
	member := func(key string, a, b gjson.Result) {
		if a.Raw == b.Raw && !d.partial {
			return
		}
		inner := join(path, key)
		if (path != "" || d.mayChange(key)) && !slices.Contains(bookkeeping, inner) {
			d.values(inner, a, b)
		}
	}
	old := a.Map()
	b.ForEach(func(key, value gjson.Result) bool {
		member(key.Str, old[key.Str], value)
		delete(old, key.Str)
		return true
	})
	for _, key := range slices.Sorted(maps.Keys(old)) {
		member(key, old[key], gjson.Result{})
	}
}

var (
	plainKey = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// The fields that built-in kinds have maps in.
	mapFields = []string{".labels", ".annotations", ".data", ".binaryData", ".stringData", ".matchLabels", ".nodeSelector"}
)

// join spells a path as the map does.
func join(path, key string) string {
	isMap := slices.ContainsFunc(mapFields, func(name string) bool { return strings.HasSuffix("."+path, name) })
	if isMap || !plainKey.MatchString(key) {
		return path + "[" + key + "]"
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

func (d *differ) lists(path string, a, b gjson.Result) {
	old, now := a.Array(), b.Array()
	if len(old) != len(now) {
		d.add(path, Count, a, b)
		return
	}
	// Items pair up by their names if they have some, else by their contents, and failing that by their places.
	for _, identity := range []func(gjson.Result) string{nameOf, contentOf} {
		if from, ok := permutation(old, now, identity); ok {
			if !slices.IsSorted(from) {
				d.add(path, Order, a, b)
			}
			for i, j := range from {
				d.values(path+"[]", old[j], now[i])
			}
			return
		}
	}
	for i := range old {
		d.values(path+"[]", old[i], now[i])
	}
}

// permutation returns, for each item of now, the place in old of one with the same identity, if all have one.
func permutation(old, now []gjson.Result, identity func(gjson.Result) string) (from []int, ok bool) {
	places := map[string][]int{}
	for i, item := range old {
		id := identity(item)
		places[id] = append(places[id], i)
	}
	for _, item := range now {
		id := identity(item)
		if id == "" || len(places[id]) == 0 {
			return nil, false
		}
		from, places[id] = append(from, places[id][0]), places[id][1:]
	}
	return from, true
}

// nameOf returns what items of lists usually go by, or "".
func nameOf(item gjson.Result) (name string) {
	if item.IsObject() {
		for _, key := range []string{"type", "kind", "namespace", "name"} {
			name += item.Get(key).Raw
		}
	}
	return name
}

func contentOf(item gjson.Result) string { return item.Raw }

var timeInText = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d([.,]\d+)?|\b\d\d:\d\d:\d\d([.,]\d+)?|m=\+\d+\.\d+|\b[12]\d{9}(\d{3}){0,3}\b`)

// howOf tells how a single value has changed. A text counts by its parts, since a message or a file may hold a time or a list.
func howOf(a, b gjson.Result) How {
	x, y := a.String(), b.String()
	isNumber := func(v gjson.Result) bool { return v.Type == gjson.Number || !v.Exists() } // a zero is often left out
	switch {
	case x != "" && y != "" && timeInText.ReplaceAllString(x, "") == timeInText.ReplaceAllString(y, ""):
		return Time
	case isNumber(a) && isNumber(b):
		return Count
	case a.Type == gjson.String && len(x) == len(y) && slices.Equal(wordsOf(x), wordsOf(y)):
		return Order
	}
	return Value
}

func wordsOf(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",; \t\n[]{}", r) })
	slices.Sort(words)
	return words
}
