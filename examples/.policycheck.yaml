# Each folder is an example of its own. The rules in policies/ are used only when they are named.
policies: []
sets:
  valid: [valid/]
  invalid: [invalid/]
  update: [update/]
  prod: [gitops/]
