PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
SHA256SUM ?= $(shell command -v sha256sum || echo shasum -a 256)
GOFMT = $(shell go env GOROOT)/bin/gofmt

.PHONY: build example test fixtures libraries proof proof-code demo fmt-check vet lint verify diff bench bench-scale bench-audit dist help

build: ## Build the command into bin/conflictlint
	CGO_ENABLED=0 go build -o bin/ ./cmd/conflictlint

example: build ## Lint the faulty example; its findings are expected
	cd examples/operator && "$(CURDIR)/bin/conflictlint" ./...; test $$? = 1

test: fixtures ## Run the tests
	go test -timeout 30m ./...

# The tests load the fixtures with the network switched off.
fixtures:
	go mod download -C testdata/src
	go mod download -C testdata/latest

libraries: ## Hold the catalogue against the releases in docs/libraries.md, which it downloads
	go test -count=1 -timeout 30m ./internal/analysis/catalog -libraries

proof: proof-code ## Hold the checks and the tables of kinds against the kube-apiserver in KUBEBUILDER_ASSETS; see docs/proof.md
	go test -C proof -vet=off -count=1 -timeout 30m ./...

demo: proof-code ## Run the faulty and the corrected example against that server, and lint them
	go test -C proof/demo -vet=off -count=1

# The examples that the proof runs, as packages of its module.
proof-code: build
	go generate -C proof ./...

fmt-check:
	@unformatted=$$($(GOFMT) -l .) && test -z "$$unformatted" || { echo "gofmt would change:" $$unformatted; exit 1; }

vet:
	go vet -tags e2e ./...
	go vet -C proof ./...

lint: golangci-lint ## Run golangci-lint on the code and its tests
	bin/golangci-lint run ./...
	cd proof && ../bin/golangci-lint run ./...

verify: fmt-check vet lint build ## Check formatting, vet, lint, and run conflictlint on the corrected example
	cd examples/corrected && "$(CURDIR)/bin/conflictlint" ./...

diff: build ## Show how the findings on DIR differ between the build BASE and this one; see docs/command.md
	@test -n "$(BASE)" && test -n "$(DIR)" || { echo "usage: make diff BASE=old-binary DIR=checkout [PATTERNS=./...]"; exit 2; }
	@set -e; out=$$(mktemp -d); trap 'rm -r "$$out"' EXIT; \
	findings() { \
		program=$$(realpath "$$1"); \
		(cd "$(DIR)" && { "$$program" -fail-on note $(PATTERNS) || test $$? = 1; }) > "$$out/all"; \
		sed '/^[[:space:]]/d' "$$out/all" > "$$out/$$2"; \
	}; \
	findings "$(BASE)" old; findings bin/conflictlint new; \
	diff -U0 "$$out/old" "$$out/new" | sed -E '/^(@@|---|\+\+\+) /d'

bench: build golangci-lint ## Time conflictlint, staticcheck and golangci-lint on DIR; see docs/command.md
	@test -n "$(DIR)" || { echo "usage: make bench DIR=checkout [PATTERNS=./...] [BENCHFLAGS=-h]"; exit 2; }
	GOBIN="$(CURDIR)/bin" go install honnef.co/go/tools/cmd/staticcheck@$$(go list -m -f '{{.Version}}' honnef.co/go/tools)
	go run ./internal/testutil/bench -bin bin -dir "$(DIR)" $(BENCHFLAGS) $(PATTERNS)

bench-scale: build ## Time conflictlint on generated projects, and on ones ten times as large
	go run ./internal/testutil/bench -bin bin -scale all $(BENCHFLAGS)

bench-audit: build ## Time conflictlint audit and jq on a generated log of 1 GB
	go run ./internal/testutil/bench -bin bin -audit 1024 $(BENCHFLAGS)

dist: ## Make an archive for each of PLATFORMS in dist/, with checksums
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=conflictlint-$(VERSION)-$$os-$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags=-s -o dist/$$name/ ./cmd/conflictlint; \
		cp LICENSE dist/$$name/; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $(SHA256SUM) *.tar.gz > SHA256SUMS

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1: /p' $(MAKEFILE_LIST)

include integrations.mk
