// Package plugin registers conflictlint as a module plugin of golangci-lint.
package plugin

import (
	"os"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/driver/host"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

const name = "conflictlint"

func init() { register.Plugin(name, New) }

type linter struct {
	resolver *config.Resolver
	tree     *config.Tree
}

// New returns the plugin. Its settings are those of .conflictlint.yaml, which they override, and "config".
func New(settings any) (register.LinterPlugin, error) {
	resolver, err := config.NewResolver(config.Overrides{Inline: settings})
	if err != nil {
		return nil, err
	}
	wd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	tree := resolver.Tree(wd)
	// A mistake in a file further down is reported on the packages that it applies to, if they are linted.
	if err := tree.Top.Err; err != nil {
		return nil, err
	}
	return &linter{resolver, tree}, nil
}

func (*linter) GetLoadMode() string { return register.LoadModeTypesInfo }

func (l *linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	config.Use(l.resolver)
	host.KeyFacts(l.tree)
	// golangci-lint prefixes a message with the analyzer's name, unless that is the linter's.
	return []*analysis.Analyzer{host.NewSuite().Analyzer(name, show), host.Key(l.tree.Hash())}, nil
}

func show(e *report.Emitter, s *report.Summary, nolinted []report.Item) {
	for _, p := range s.Errors {
		e.Problem(p)
	}
	for _, it := range s.Diagnostics() {
		if it.Fails {
			e.Item(host.Flatten(it))
		}
	}
	// golangci-lint drops these itself. Unless it sees them, notes included, nolintlint calls their
	// comments unused.
	for _, it := range nolinted {
		e.Item(host.Flatten(it))
	}
}
