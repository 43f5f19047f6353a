name: conflictlint
on:
  pull_request:
  push: {branches: [main]} # the default branch: its runs save the cache that pull requests restore
permissions: {contents: read}
jobs:
  conflictlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: conflictlint/conflictlint@main
