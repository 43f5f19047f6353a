package symptom

import (
	"regexp"
	"slices"
	"strings"
)

// Ignored holds patterns for the clients and objects whose faults do not count.
type Ignored []*regexp.Regexp

// Add adds patterns, in which "*" is any text.
func (ig *Ignored) Add(patterns []string) error {
	for _, pattern := range patterns {
		if pattern = strings.TrimSpace(pattern); pattern == "" {
			continue
		}
		compiled, err := regexp.Compile("(?is)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
		if err != nil {
			return err
		}
		*ig = append(*ig, compiled)
	}
	return nil
}

// Filter drops the faults of an ignored object, and those in which each client is ignored or a part of Kubernetes. It counts them.
func (ig Ignored) Filter(faults []*Fault) (kept []*Fault, dropped int) {
	isIgnored := func(p Party) bool { return ig.match(p.User, p.Program()) }
	kept = slices.DeleteFunc(faults, func(f *Fault) bool {
		counts := slices.ContainsFunc(f.Parties, func(p Party) bool { return !isIgnored(p) && !p.Platform })
		return slices.ContainsFunc(f.Parties, isIgnored) && !counts ||
			ig.match(f.Plural, f.String(), f.Plural+"/"+f.Name, f.String()+"/"+f.Name)
	})
	return kept, len(faults) - len(kept)
}

func (ig Ignored) match(names ...string) bool {
	return slices.ContainsFunc(ig, func(pattern *regexp.Regexp) bool { return slices.ContainsFunc(names, pattern.MatchString) })
}
