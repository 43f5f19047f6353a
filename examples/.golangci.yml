# Settings for a golangci-lint that was built with the conflictlint plugin.
version: "2"
linters:
  enable: [conflictlint, nolintlint]
  settings:
    custom:
      conflictlint:
        type: module
        description: Finds the faults that make Kubernetes controllers fight, spin and lose writes.
        # Anything that .conflictlint.yaml takes can go here too, and wins over that file:
        # settings:
        #   checks:
        #     rawupdate/plain: note
issues:
  # By default golangci-lint shows one finding a line, three with the same text and fifty in all.
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
