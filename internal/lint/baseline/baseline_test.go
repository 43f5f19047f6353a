package baseline

import (
	"slices"
	"strings"
	"testing"
)

const sample = `# conflictlint baseline v1
# package function check kind subject
p Reconciler.sync rawupdate/plain x/v1.Widget Update
p Reconciler.sync rawupdate/plain x/v1.Widget Update
p run uncheckederr/discarded - "f(a, b)"
`

var sampleKeys = []Key{
	{"p", "Reconciler.sync", "rawupdate/plain", "x/v1.Widget", "Update"},
	{"p", "Reconciler.sync", "rawupdate/plain", "x/v1.Widget", "Update"},
	{"p", "run", "uncheckederr/discarded", "", "f(a, b)"},
}

// Users keep baselines in their repositories, so the text of version 1 must never change.
func TestFormat(t *testing.T) {
	keys := slices.Clone(sampleKeys)
	slices.Reverse(keys)
	if got := string(Format(keys)); got != sample {
		t.Errorf("got\n%s", got)
	}
}

func TestSpellings(t *testing.T) {
	for name, text := range map[string]string{
		"as written":    sample,
		"CRLF":          strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(sample, "\n", "\r"),
		"BOM":           "\uFEFF" + sample,
		"empty lines":   "\n" + strings.ReplaceAll(sample, "\n", " \n\n"),
		"no final end":  strings.TrimSpace(sample),
		"aligned":       strings.ReplaceAll(sample, "\np ", "\np\t  "),
		"licence first": "# Copyright\n" + sample,
	} {
		b, err := Parse("b", []byte(text))
		if err != nil || !slices.Equal(b.Of("p"), sampleKeys) {
			t.Errorf("%s: got %v, %v", name, b, err)
		}
	}
}

func TestUpdateKeepsCommentsAndCounts(t *testing.T) {
	const (
		head    = "# Licence\n" + header + "\n# Ask before adding.\n"
		mended  = "p mended rawupdate/plain - -\n"
		twice   = "# Tracked elsewhere.\nq f rawupdate/plain - -\nq f rawupdate/plain - -\n"
		added   = "a f rawupdate/plain - -\n"
		closing = "# The end.\n"
	)
	old, err := Parse("b", []byte(head+mended+twice+closing))
	if err != nil {
		t.Fatal(err)
	}
	found := []Key{{"q", "f", "rawupdate/plain", "", ""}, {"a", "f", "rawupdate/plain", "", ""}}
	u := old.Update(found, func(k Key) bool { return k.Package == "p" })
	if string(u.Text) != head+added+twice+closing || u.Kept != 1 || u.Dropped != 1 {
		t.Errorf("kept %d, dropped %d, and got\n%s", u.Kept, u.Dropped, u.Text)
	}
}

var damaged = map[string]string{
	"":                                      "b:1: not a baseline: it is empty",
	`{"findings": []}`:                      "b:1: not a baseline",
	"# conflictlint baseline v2\n":          "b:1: this conflictlint reads baselines that start with",
	sample + "<<<<<<< HEAD\n":               "b:6: damaged baseline: unresolved merge conflict",
	sample + "p run rawupd":                 "b:6: damaged baseline: found 3 fields",
	sample + `p run rawupdate/plain - "f(a`: "b:6: damaged baseline: bad quoted field",
	sample + "p run plain - -":              `b:6: damaged baseline: "plain" is not the name of a check`,
	sample + "\x00\x00\x00":                 "b:6: damaged baseline: control character",
}

func TestDamage(t *testing.T) {
	for text, want := range damaged {
		if b, err := Parse("b", []byte(text)); b != nil || err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	for text := range damaged {
		f.Add(text)
	}
	entries := func(b *Baseline) (keys []Key) {
		for _, pkg := range b.Packages() {
			keys = append(keys, b.Of(pkg)...)
		}
		return keys
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := Parse("b", []byte(text))
		if err != nil {
			return
		}
		written := Format(entries(b))
		again, err := Parse("b", written)
		if err != nil || !slices.Equal(Format(entries(again)), written) {
			t.Errorf("%q does not survive rewriting: %v", text, err)
		}
	})
}

func FuzzKey(f *testing.F) {
	for _, field := range []string{"", "-", "#x", `"`, "a b", "a\tb", "a\nb", "é", "\u00a0", "\xff", "<<<<<<<"} {
		f.Add(field, field)
	}
	f.Fuzz(func(t *testing.T, pkg, subject string) {
		key := Key{pkg, "f", "rawupdate/plain", "", subject}
		b, err := Parse("b", Format([]Key{key}))
		if err != nil || !slices.Equal(b.Of(pkg), []Key{key}) {
			t.Errorf("%q: got %v, %v", key, b, err)
		}
	})
}
