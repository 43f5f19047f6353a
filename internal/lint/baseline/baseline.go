// Package baseline reads and writes the list of findings that a project has accepted.
//
// A baseline is a header line and then one line for each finding, sorted. A line has five fields,
// separated by spaces: package, function, check, kind and subject. An empty field is "-", and one that
// needs it is a quoted Go string. Equal findings have a line each. Other lines that start with "#" are
// comments.
package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	magic  = "# conflictlint baseline"
	header = magic + " v1"
)

// Key identifies a finding by what survives moved lines and reworded messages.
type Key struct {
	Package, Func, Check, Kind, Subject string
}

// String returns the key's line in a baseline.
func (k Key) String() string {
	fields := []string{k.Package, k.Func, k.Check, k.Kind, k.Subject}
	for i, f := range fields {
		switch quoted := strconv.Quote(f); {
		case f == "":
			fields[i] = "-"
		case f == "-" || f[0] == '#' || f[0] == '<' || strings.Contains(f, " ") || len(quoted) != len(f)+2:
			fields[i] = quoted
		}
	}
	return strings.Join(fields, " ")
}

// Compare orders keys as their lines are.
func (k Key) Compare(other Key) int { return strings.Compare(k.String(), other.String()) }

// Baseline is a parsed baseline. A nil one is empty.
type Baseline struct {
	byPackage map[string][]Key
	layout    layout
}

// Of returns the entries for one package, in the order of the file. The caller must not change them.
func (b *Baseline) Of(pkg string) []Key {
	if b == nil {
		return nil
	}
	return b.byPackage[pkg]
}

// Packages returns the packages that have entries, sorted.
func (b *Baseline) Packages() []string {
	if b == nil {
		return nil
	}
	var pkgs []string
	for pkg := range b.byPackage {
		pkgs = append(pkgs, pkg)
	}
	slices.Sort(pkgs)
	return pkgs
}

// Reasons for which Parse fails on a file that may be meant as a baseline.
var (
	ErrEmpty   = errors.New("not a baseline: it is empty; conflictlint -write-baseline fills it")
	ErrDamaged = errors.New("damaged baseline")
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse reads a baseline. An error starts with the given file name and the line.
func Parse(name string, data []byte) (*Baseline, error) {
	b := &Baseline{byPackage: map[string][]Key{}}
	b.layout = layout{above: map[Key][]string{}, crlf: bytes.Contains(data, []byte("\r\n"))}
	started := false
	comments := &b.layout.head // where the next one goes
	text := lineEnds.Replace(strings.TrimPrefix(string(data), "\uFEFF"))
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s:1: %w", name, ErrEmpty)
	}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		var err error
		switch {
		case strings.HasPrefix(line, magic+" v"):
			if !started {
				*comments = append(*comments, line)
			}
			if started = true; line != header {
				err = fmt.Errorf("this conflictlint reads baselines that start with %q; use a newer one", header)
			}
		case line == "":
		case line[0] == '#':
			*comments = append(*comments, line)
		case !started:
			err = fmt.Errorf("not a baseline: it does not start with %q", header)
		default:
			var k Key
			if k, err = parseKey(line); err != nil {
				err = fmt.Errorf("%w: %w", ErrDamaged, err)
			}
			b.byPackage[k.Package] = append(b.byPackage[k.Package], k)
			b.layout.above[k] = append(b.layout.above[k], b.layout.tail...)
			b.layout.tail, comments = nil, &b.layout.tail
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	if !started {
		return nil, fmt.Errorf("%s:1: not a baseline: it does not start with %q", name, header)
	}
	return b, nil
}

// A check is known by its shape alone, so that entries stay readable when checks come and go.
var checkName = regexp.MustCompile(`^[a-z0-9]+/[a-z0-9-]+$`)

func parseKey(line string) (Key, error) {
	if strings.HasPrefix(line, "<<<<<<<") {
		return Key{}, errors.New("unresolved merge conflict")
	}
	var fields []string
	for ; line != ""; line = strings.TrimSpace(line) {
		if line[0] == '"' {
			quoted, err := strconv.QuotedPrefix(line)
			if err != nil {
				return Key{}, errors.New("bad quoted field")
			}
			field, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
			fields, line = append(fields, field), line[len(quoted):]
			continue
		}
		end := strings.IndexFunc(line+" ", unicode.IsSpace)
		field := line[:end]
		if strings.ContainsFunc(field, unicode.IsControl) {
			return Key{}, errors.New("control character")
		}
		if field == "-" {
			field = ""
		}
		fields, line = append(fields, field), line[end:]
	}
	if len(fields) != 5 {
		return Key{}, fmt.Errorf("found %d fields, want 5: package, function, check, kind and subject", len(fields))
	}
	if !checkName.MatchString(fields[2]) {
		return Key{}, fmt.Errorf("%q is not the name of a check", fields[2])
	}
	return Key{fields[0], fields[1], fields[2], fields[3], fields[4]}, nil
}
