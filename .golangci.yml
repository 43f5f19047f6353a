# The linters for conflictlint's own code. examples/.golangci.yml shows how to switch the plugin on.
version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [errorlint, nolintlint, unconvert]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
