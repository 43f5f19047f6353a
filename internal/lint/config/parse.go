package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/suggest"
)

// A layer is one source of settings: a file, or golangci-lint's settings for the plugin.
type layer struct {
	failOn      check.Level
	strict      *bool
	baseline    string // absolute
	config      string // absolute; only in inline settings
	rules       []rule
	helpers     Helpers
	named       []Name
	sharedKinds []string
	audit       []Option
	selectors   selectors
}

// parser keeps the first error, so that the code that walks the document need not test for one.
type parser struct {
	name string // of the source, for errors
	dir  string // which paths are relative to
	err  error

	selectors selectors
}

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

func parseFile(name string, data []byte) (*layer, error) {
	p := &parser{name: name, dir: filepath.Dir(name)}
	l := new(layer)
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for seen := false; ; {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return l, p.err
		}
		if err != nil {
			if m := yamlError.FindStringSubmatch(err.Error()); m != nil && m[1] != "" {
				name += ":" + m[1]
			}
			return nil, fmt.Errorf("%s: not valid YAML: %s", name, yamlError.ReplaceAllString(err.Error(), ""))
		}
		switch root := doc.Content[0]; {
		case isNull(root):
		case seen:
			p.fail(root, errors.New("a second YAML document; the settings must be in one"))
		default:
			l, seen = p.layer(root, false), true
		}
	}
}

// pasted describes what comes along, unseen or unnoticed, when settings are copied from a web page.
var pasted = []struct {
	line *regexp.Regexp
	what string
}{
	{regexp.MustCompile(`(?m)^[^#\n]*\x{A0}`), "has a no-break space, which is no space to YAML"},
	{regexp.MustCompile("(?m)^\uFEFF?```"), "is a Markdown fence"},
}

// withPasteHint adds the likely cause to the error of a file that could not be parsed.
func withPasteHint(err error, data []byte) error {
	for _, p := range pasted {
		if at := p.line.FindIndex(data); at != nil {
			return fmt.Errorf("%w (line %d %s)", err, 1+bytes.Count(data[:at[0]], []byte("\n")), p.what)
		}
	}
	return err
}

func parseInline(name, dir string, settings any) (*layer, error) {
	var root yaml.Node
	if err := root.Encode(settings); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p := &parser{name: name, dir: dir}
	return p.layer(&root, true), p.err
}

// fields maps each key of a mapping to the function that reads its value.
type fields map[string]func(*yaml.Node)

func (p *parser) layer(root *yaml.Node, inline bool) *layer {
	l := new(layer)
	var general, special []rule
	helper := func(list *[]string) func(*yaml.Node) {
		return func(n *yaml.Node) {
			*list = p.list(n, func(item *yaml.Node) (string, error) {
				l.named = append(l.named, Name{item.Value, p.place(item)})
				return item.Value, checkGoName(item.Value, `a helper is written "Name", "import/path.Name" or "import/path.Type.Name"`)
			})
		}
	}
	top := fields{
		"version": func(n *yaml.Node) {
			if v := p.scalar(n); v != "1" {
				p.fail(n, fmt.Errorf("this conflictlint reads version 1 of the settings, not %q", v))
			}
		},
		"fail-on": func(n *yaml.Node) {
			var err error
			l.failOn, err = lookup("level", failLevels, p.scalar(n))
			p.fail(n, err)
		},
		"strict":   func(n *yaml.Node) { l.strict = p.boolean(n) },
		"baseline": func(n *yaml.Node) { l.baseline = p.file(n) },
		"checks":   func(n *yaml.Node) { general = append(general, rule{levels: p.levels(n)}) },
		"exclude": func(n *yaml.Node) {
			off := map[string]check.Level{"all": check.Off}
			general = append(general, rule{dir: p.dir, paths: p.list(n, p.pattern), levels: off, exclude: true})
		},
		"rules": func(n *yaml.Node) {
			for _, item := range p.items(n) {
				special = append(special, p.rule(item))
			}
		},
		"helpers": func(n *yaml.Node) {
			p.fields(n, fields{
				"status-syncs": helper(&l.helpers.StatusSyncs),
				"writes":       helper(&l.helpers.Writes),
				"retries":      helper(&l.helpers.Retries),
				"guards":       helper(&l.helpers.Guards),
				"live-readers": helper(&l.helpers.LiveReaders),
			})
		},
		"shared-kinds": func(n *yaml.Node) { l.sharedKinds = p.list(n, p.kind) },
		"audit":        func(n *yaml.Node) { l.audit = p.audit(n) },
	}
	if inline {
		top["config"] = func(n *yaml.Node) { l.config = p.file(n) }
	}
	p.fields(root, top)
	l.rules, l.selectors = append(general, special...), p.selectors
	return l
}

func (p *parser) rule(n *yaml.Node) rule {
	r := rule{dir: p.dir}
	p.fields(n, fields{
		"paths":  func(n *yaml.Node) { r.paths = p.list(n, p.pattern) },
		"kinds":  func(n *yaml.Node) { r.kinds = p.list(n, p.kind) },
		"checks": func(n *yaml.Node) { r.levels = p.levels(n) },
		"tests":  func(n *yaml.Node) { r.tests = p.boolean(n) },
	})
	if len(r.levels) == 0 {
		p.fail(n, errors.New(`a rule needs "checks"`))
	}
	if !r.conditional() {
		p.fail(n, errors.New(`a rule needs "paths", "kinds" or "tests"`))
	}
	return r
}

func (p *parser) boolean(n *yaml.Node) *bool {
	value := new(bool)
	if n.Decode(value) != nil {
		p.fail(n, errors.New("want true or false"))
	}
	return value
}

var (
	failLevels  = map[string]check.Level{"error": check.Error, "warning": check.Warning, "note": check.Note, "never": never}
	checkLevels = map[string]check.Level{"error": check.Error, "warning": check.Warning, "note": check.Note, "off": check.Off, "default": ownLevel}
)

func lookup(what string, table map[string]check.Level, name string) (check.Level, error) {
	level, ok := table[strings.ToLower(name)]
	if !ok {
		names := slices.Sorted(maps.Keys(table))
		return 0, fmt.Errorf("%w (of %s)", suggest.Unknown(what, name, names), strings.Join(names, ", "))
	}
	return level, nil
}

// CheckName returns an error unless name is a check or an analyzer.
func CheckName(name string) error {
	valid := check.Analyzers()
	for _, c := range check.All() {
		valid = append(valid, c.Name)
	}
	if slices.Contains(valid, name) {
		return nil
	}
	return suggest.Unknown("check", name, valid)
}

func (p *parser) levels(n *yaml.Node) map[string]check.Level {
	levels := map[string]check.Level{}
	p.pairs(n, func(key, value *yaml.Node) {
		if key.Value != "all" {
			p.fail(key, CheckName(key.Value))
		}
		level, err := lookup("level", checkLevels, p.scalar(value))
		p.fail(value, err)
		levels[key.Value] = level
	})
	return levels
}

// goName matches a helper or a kind.
var goName = regexp.MustCompile(`^([\pL\pN_~./+-]+\.)?[\pL_][\pL\pN_]*$`)

func checkGoName(s, hint string) error {
	if goName.MatchString(s) {
		return nil
	}
	return fmt.Errorf("bad name %q: %s", s, hint)
}

func (p *parser) kind(n *yaml.Node) (string, error) {
	p.selectors.kinds = append(p.selectors.kinds, Name{n.Value, p.place(n)})
	return n.Value, checkGoName(n.Value, `a kind is written like its Go type, "Kind" or "import/path.Kind"`)
}

func (p *parser) pattern(n *yaml.Node) (string, error) {
	glob := path.Clean(strings.TrimSuffix(strings.ReplaceAll(n.Value, `\`, "/"), "/..."))
	if n.Value == "" || path.IsAbs(glob) || !doublestar.ValidatePattern(glob) {
		return "", fmt.Errorf("bad path %q: want a relative path, with *, ** or ? as wildcards", n.Value)
	}
	p.selectors.paths = append(p.selectors.paths, pathName{Name{glob, p.place(n)}, p.dir})
	return glob, nil
}

func (p *parser) file(n *yaml.Node) string {
	name := filepath.FromSlash(p.scalar(n))
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.dir, name)
}

func (p *parser) fields(n *yaml.Node, known fields) {
	p.pairs(n, func(key, value *yaml.Node) {
		read, ok := known[key.Value]
		if !ok {
			p.fail(key, suggest.Unknown("key", key.Value, slices.Sorted(maps.Keys(known))))
		} else if !isNull(value) {
			read(value)
		}
	})
}

func (p *parser) pairs(n *yaml.Node, visit func(key, value *yaml.Node)) {
	if isNull(n) {
		return
	}
	if n.Kind != yaml.MappingNode {
		p.fail(n, errors.New(`want "key: value" pairs`))
		return
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := resolve(pair[0])
		if seen[key.Value] {
			p.fail(key, fmt.Errorf("%q is given twice", key.Value))
		}
		seen[key.Value] = true
		visit(key, resolve(pair[1]))
	}
}

// items returns the elements of a list. A single value stands for a list of one.
func (p *parser) items(n *yaml.Node) []*yaml.Node {
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	items := make([]*yaml.Node, len(n.Content))
	for i, item := range n.Content {
		items[i] = resolve(item)
	}
	return items
}

// list never returns nil, so that an empty list differs from none.
func (p *parser) list(n *yaml.Node, read func(*yaml.Node) (string, error)) []string {
	list := []string{}
	for _, item := range p.items(n) {
		p.scalar(item)
		s, err := read(item)
		p.fail(item, err)
		list = append(list, s)
	}
	return list
}

func (p *parser) scalar(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode {
		p.fail(n, errors.New("want a single value"))
	}
	return n.Value
}

func (p *parser) fail(n *yaml.Node, err error) {
	if p.err == nil && err != nil {
		p.err = fmt.Errorf("%s: %w", p.place(n), err)
	}
}

func (p *parser) place(n *yaml.Node) string {
	if n.Line == 0 {
		return p.name
	}
	return fmt.Sprintf("%s:%d", p.name, n.Line)
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Tag == "!!null" }
