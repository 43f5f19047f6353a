// Conflictlint finds the bugs that make Kubernetes controllers fight, spin and lose writes.
//
// Run "conflictlint -h" for its usage. It also serves as the tool of "go vet -vettool".
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/conflictlint/conflictlint/internal/driver/vet"
)

// Exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitTrouble  = 2 // something was not analysed, or the call was wrong
)

func main() {
	if vet.Invoked(os.Args[1:]) {
		vet.Main()
	}
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error like any other
	paceCollector()
	os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := &command{ctx: ctx, stdout: stdout, stderr: stderr}
	if len(args) > 0 {
		switch args[0] {
		case "explain":
			return c.explain(args[1:])
		case "map":
			return c.kindMap(args[1:])
		case "who":
			return c.who(args[1:])
		case "audit":
			return c.audit(args[1:])
		case "why":
			return c.why(args[1:])
		case "version":
			return c.version(args[1:])
		case "help":
			return c.lint([]string{"-h"})
		}
	}
	return c.lint(args)
}
