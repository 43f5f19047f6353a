# "golangci-lint custom" reads this file and builds bin/golangci-lint with the plugin.
# In another project, put "version" with a commit or a tag in place of "path".
version: v2.16.0
name: golangci-lint
destination: bin
plugins:
  - module: github.com/conflictlint/conflictlint
    import: github.com/conflictlint/conflictlint/plugin
    path: .
