// Package host fits the suite to drivers that belong to other programs: go vet, golangci-lint and gopls.
package host

import (
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Suite holds copies of all analyzers that report nothing themselves.
type Suite []*analysis.Analyzer

// NewSuite returns the suite.
func NewSuite() Suite {
	var s Suite
	for _, a := range analyzers.All() {
		s = append(s, report.Quiet(a))
	}
	return s
}

// Analyzer returns an analyzer that runs the suite and leaves the reporting to show. Problems that all
// analyzers share are in the summary once.
func (s Suite) Analyzer(name string, show func(e *report.Emitter, summary *report.Summary, nolinted []report.Item)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             name,
		Doc:              "find the faults that make Kubernetes controllers fight, spin and lose writes",
		URL:              "https://github.com/conflictlint/conflictlint",
		Requires:         s[:len(s):len(s)],
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			var results []*report.Result
			var nolinted []report.Item
			for _, a := range s {
				r := pass.ResultOf[a].(*report.Result)
				results, nolinted = append(results, r), append(nolinted, r.Nolinted...)
			}
			show(report.NewEmitter(pass), report.Merge(results), nolinted)
			return nil, nil
		},
	}
}

// Flatten puts the check's name and the related places into the message, for hosts that would drop the
// one and print the others as findings of their own.
func Flatten(it report.Item) report.Item {
	var b strings.Builder
	b.WriteString(it.Message)
	related := it.Places()
	for i, r := range related {
		separator := "; "
		if i == 0 {
			separator = " ["
		}
		fmt.Fprintf(&b, "%s%s: %s", separator, report.ShortPlace(r.Pos, it.Pos), r.Message)
	}
	if len(related) > 0 {
		b.WriteString("]")
	}
	it.Message, it.Related, it.Also = fmt.Sprintf("%s (%s)", b.String(), it.Check), nil, nil
	return it
}
