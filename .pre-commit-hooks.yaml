- id: conflictlint
  name: conflictlint
  description: Find the faults that make Kubernetes controllers fight, spin and lose writes.
  language: golang
  entry: conflictlint
  # A change in one package can complete a fault in another, so the whole module is analysed.
  pass_filenames: false
  files: (\.go|go\.mod|\.conflictlint[^/]*)$
