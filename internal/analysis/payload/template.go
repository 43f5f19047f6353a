package payload

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// hole stands in a template for text that is not constant.
const hole = "\uFFFD"

var verb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z]`)

// template returns the text of a string or of bytes, with holes.
func template(v *valueflow.Value, depth int) string {
	if text, ok := v.Const(); ok {
		return text
	}
	switch v = v.Only(); {
	case v == nil || v.At.Limit(tristate.Copies, depth) != nil:
	case v.IsConcatenation():
		return template(v.Args[0], depth+1) + template(v.Args[1], depth+1)
	case v.Call.Names(catalog.Formatters):
		return verb.ReplaceAllString(template(v.Call.Args[len(v.Call.Args)-2], depth+1), hole)
	case v.Is == valueflow.Derived && v.Call == nil && len(v.Args) == 1 && v.Type.Shape == ir.Slice: // a conversion to bytes
		return template(v.Args[0], depth+1)
	}
	return hole
}

// known returns a name, or "" if it has a hole.
func known(name string) string {
	if strings.Contains(name, hole) {
		return ""
	}
	return name
}

// quoteHoles makes a template valid JSON, where its holes stand for values or names.
func quoteHoles(text string) string {
	var b strings.Builder
	quoted, escaped := false, false
	for _, r := range text {
		if string(r) == hole && !quoted {
			b.WriteString(`"` + hole + `"`)
			continue
		}
		b.WriteRune(r)
		quoted, escaped = quoted != (r == '"' && !escaped), r == '\\' && !escaped
	}
	return b.String()
}

// text reads a patch that is written out as JSON.
func (d *document) text(root field.Cursor, data *valueflow.Value) {
	text := []byte(quoteHoles(template(data, 0)))
	var operations []struct{ Op, Path string }
	var members map[string]any
	switch {
	case json.Unmarshal(text, &operations) == nil:
		for _, o := range operations {
			d.operation(root, known(o.Op), o.Path, data, data.At)
		}
	case json.Unmarshal(text, &members) == nil:
		d.members(place{Cursor: root}, members, data)
	default:
		d.lose()
	}
}

func (d *document) members(p place, members map[string]any, data *valueflow.Value) {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		next, ok := p.step(known(name))
		if !ok {
			d.lose()
			continue
		}
		switch v := members[name].(type) {
		case map[string]any:
			d.members(next, v, data)
		case string, bool, float64:
			if text := fmt.Sprint(v); known(text) == text {
				d.add(next, constant(text, data.At), data.At)
				break
			}
			d.add(next, data, data.At)
			if next.Path == field.Meta {
				d.lose()
			}
		default:
			d.add(next, data, data.At)
		}
	}
}
