// The golangci-lint command is golangci-lint with the conflictlint plugin. It is what
// "golangci-lint custom" builds, without the need for golangci-lint or git.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/conflictlint/conflictlint/plugin"
)

func main() {
	// With no version, golangci-lint keys its cache by the binary's content, and so notices a rebuild.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}
