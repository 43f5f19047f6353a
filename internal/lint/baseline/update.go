package baseline

import (
	"bytes"
	"maps"
	"slices"
	"strings"
)

// Update is a baseline written anew, and what became of the old entries that matched no finding.
type Update struct {
	Text    []byte
	Kept    int // the run did not look for them
	Dropped int
	Renamed int
}

// Update returns the baseline that accepts the findings of a run, and those entries of b that the run does not
// cover. It keeps b's line ends and comments; a comment between entries belongs to the one below it.
func (b *Baseline) Update(found []Key, covers func(Key) bool) Update {
	if b == nil {
		return Update{Text: Format(found)}
	}
	var u Update
	keys, unclaimed := slices.Clone(found), map[Key]int{}
	for _, k := range found {
		unclaimed[k]++
	}
	for _, pkg := range b.Packages() {
		for _, k := range b.Of(pkg) {
			switch {
			case unclaimed[k] > 0:
				unclaimed[k]--
			case covers(k):
				u.Dropped++
			default:
				u.Kept++
				keys = append(keys, k)
			}
		}
	}
	u.Text = b.layout.format(keys)
	return u
}

// Prune returns the baseline with one entry less for each stale key, and with entries under their new names. It adds none.
// renamed holds a new key for each entry with the old one that has changed.
func (b *Baseline) Prune(stale []Key, renamed map[Key][]Key) Update {
	var (
		u       Update
		keys    []Key
		surplus = map[Key]int{}
		layout  = b.layout
	)
	for _, k := range stale {
		surplus[k]++
	}
	layout.above, renamed = maps.Clone(layout.above), maps.Clone(renamed)
	for _, pkg := range b.Packages() {
		for _, k := range b.Of(pkg) {
			switch {
			case surplus[k] > 0:
				surplus[k]--
				u.Dropped++
			case len(renamed[k]) > 0:
				now := renamed[k][0]
				renamed[k] = renamed[k][1:]
				keys, layout.above[now] = append(keys, now), slices.Concat(b.layout.above[now], b.layout.above[k])
				u.Renamed++
			default:
				keys = append(keys, k)
			}
		}
	}
	u.Text = layout.format(keys)
	return u
}

// layout is what a baseline holds besides its entries.
type layout struct {
	head, tail []string // the comments before the first entry, with the header, and after the last
	above      map[Key][]string
	crlf       bool
}

// Format returns the baseline that accepts the given findings.
func Format(keys []Key) []byte {
	return layout{head: []string{header, "# package function check kind subject"}}.format(keys)
}

func (l layout) format(keys []Key) []byte {
	entries := make([]string, len(keys))
	above := map[string][]string{}
	for i, k := range keys {
		entries[i] = k.String()
		above[entries[i]] = l.above[k]
	}
	slices.Sort(entries)
	lines := slices.Clone(l.head)
	for _, entry := range entries {
		lines = append(append(lines, above[entry]...), entry)
		delete(above, entry) // equal entries share their comments
	}
	text := []byte(strings.Join(append(lines, l.tail...), "\n") + "\n")
	if l.crlf {
		return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}
