# The other programs that run conflictlint's analyzers. Each is a module of its own under tools/, so that
# its dependencies stay out of ours.

.PHONY: golangci-lint gopls e2e workflows

golangci-lint: ## Build golangci-lint with the plugin into bin/golangci-lint
	go build -C tools/golangci-lint -o ../../bin/ .

gopls: ## Build gopls with the analyzers into bin/gopls
	go build -C tools/gopls -o ../../bin/gopls$(shell go env GOEXE) .

e2e: build golangci-lint gopls ## Drive the command, go vet, golangci-lint and gopls on the same projects
	go build -o bin/ ./cmd/rawupdate ./cmd/uncheckederr ./cmd/statuswrite
	go test -tags e2e -count=1 -timeout 60m ./e2e ./internal/output

workflows: ## Check the workflows and the action's scripts; it needs actionlint and shellcheck
	actionlint .github/workflows/*.yml examples/workflow.yml
	shellcheck --external-sources --source-path=SCRIPTDIR action/*.sh
