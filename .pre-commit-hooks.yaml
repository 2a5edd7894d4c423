- id: policycheck
  name: policycheck
  description: Tells whether the cluster will take the changed manifests and version pins.
  entry: policycheck check --pre-commit
  language: python
  # Any file may feed a build, and pre-commit names none for a commit that only deletes.
  types: []
  always_run: true
  verbose: true
  require_serial: true

- id: policycheck-policies
  name: policycheck (policies)
  description: Lints changed policies and upgrade records, and runs their tests.
  entry: policycheck test --pre-commit
  language: python
  files: (?i)\.(ya?ml|json)$
  require_serial: true
