package host

import (
	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/lint/config"
)

// KeyFacts makes cached facts depend on a hash of the settings. golangci-lint and gopls know nothing of
// our files, but put the names of analyzers into their cache keys. Call it before analysis starts.
func KeyFacts(tree *config.Tree) {
	model.Analyzer.Name = modelName + "_" + tree.FactsHash()
}

var modelName = model.Analyzer.Name

// Key returns an analyzer that does nothing but bring key into a host's cache keys, through its name.
func Key(key string) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             "conflictlintkey_" + key,
		Doc:              "tie cached findings to conflictlint's settings",
		RunDespiteErrors: true,
		Run:              func(*analysis.Pass) (any, error) { return nil, nil },
	}
}
