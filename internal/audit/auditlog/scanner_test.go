package auditlog

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
)

// TestScannerAgreesWithTheLibrary cuts and spoils a text at random. It has no digit or backslash to offer, since the
// scanner leaves the spelling of numbers and escapes alone.
func TestScannerAgreesWithTheLibrary(t *testing.T) {
	const sound, marks = `{"a":{"list":[true,null,{},[],{"k":false}]}, "wanted" : "a longer täxt that has room to spare","z":[7,""]}`, "{}[]\":, \nx\x00\xff"
	random, valid := rand.New(rand.NewPCG(3, 4)), 0
	for range 20_000 {
		text := []byte(sound)
		for range random.IntN(3) {
			i := random.IntN(len(text))
			text = slices.Replace(text, i, i+random.IntN(2), []byte{marks[random.IntN(len(marks))]}[:random.IntN(2)]...)
		}
		if random.IntN(8) == 0 {
			text = text[:random.IntN(len(text))]
		}
		s := scanner{text: string(text)}
		got := s.member("wanted")
		if s.isDone() != json.Valid(text) {
			t.Fatalf("%q is taken for valid: %t", text, s.isDone())
		}
		var want map[string]json.RawMessage
		if json.Unmarshal(text, &want) != nil {
			continue
		}
		if valid++; got != string(want["wanted"]) {
			t.Fatalf("%q: got %q", text, got)
		}
	}
	if valid < 1000 {
		t.Errorf("only %d texts were valid", valid)
	}
}

func TestScannerString(t *testing.T) {
	for text, want := range map[string]string{`"a\u0026b\\"`: `a&b\`, `"1234567\"89"`: `1234567"89`, ` ""`: "", `-1.5e+3`: "", `["a"]`: ""} {
		if s := (scanner{text: text}); s.string() != want || !s.isDone() {
			t.Errorf("%s is not read as %q", text, want)
		}
	}
	s := scanner{text: `"cut\`}
	if s.string(); s.isDone() {
		t.Error("a cut escape is taken")
	}
}
