// Package e2e tests the built binaries together: the command, go vet, golangci-lint and gopls.
// The tests are slow, so they need the tag e2e. "make e2e" builds the binaries and runs them.
package e2e
