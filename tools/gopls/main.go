// The gopls command is the Go language server with conflictlint's analyzers added.
//
// gopls has no plugin interface. This module's path lies below gopls's, which lets it import the
// server's internal packages; go.mod pins the release that they are known to suit.
package main

import (
	"log"
	"os"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/gopls/internal/cmd"
	"golang.org/x/tools/gopls/internal/protocol"
	"golang.org/x/tools/gopls/internal/settings"
	"golang.org/x/tools/gopls/internal/version"

	"github.com/conflictlint/conflictlint/plugin/gopls"
)

func main() {
	dir, err := os.Getwd()
	if err != nil {
		log.Fatal(err)
	}
	errors, warnings, notes := gopls.Analyzers(dir)
	register(errors, protocol.SeverityError)
	register(warnings, protocol.SeverityWarning)
	register(notes, protocol.SeverityInformation)

	// Editors read the version to decide whether to offer an update. Keep it in step with go.mod.
	version.VersionOverride = "v0.25.0+conflictlint"
	cmd.Main()
}

// register adds an analyzer to the server's list, whose entries have no exported fields or constructor.
func register(a *analysis.Analyzer, severity protocol.DiagnosticSeverity) {
	entry := new(settings.Analyzer)
	for name, value := range map[string]any{"analyzer": a, "severity": severity} {
		field := reflect.ValueOf(entry).Elem().FieldByName(name)
		reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(reflect.ValueOf(value))
	}
	settings.AllAnalyzers = append(settings.AllAnalyzers, entry)
}
