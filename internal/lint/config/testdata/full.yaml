version: 1
fail-on: error
checks:
  rawupdate: note
  rawupdate/stale-retry: default
  starvation: off
exclude:
  - hack
  - "**/*_mock.go"
rules:
  - kinds: [HostedCluster]
    checks:
      rawupdate/plain: error
  - paths: [./pkg/legacy/...]
    checks:
      all: note
  - tests: true
    checks:
      rawupdate/stale-retry: warning
helpers:
  status-syncs: [flushStatus]
  writes: [example.com/op/store.Store.Save]
  retries: [example.com/op/util.Again]
  guards: [needsWrite]
  live-readers: [example.com/op/ctl.Reconciler.direct]
shared-kinds: [k8s.io/api/core/v1.Node]
