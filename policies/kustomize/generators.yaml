# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kustomize
description: The entries of configMapGenerator and secretGenerator.
source: kubernetes-sigs/kustomize v5.8.1, api/kv and api/types
match: {part: KustomizationFile}

rules:
  - id: generator-name
    description: A generated object needs a name.
    at: configMapGenerator|secretGenerator.*
    when: type(self) == map
    assert: self.exists(name, value, name.lowerAscii() == 'name' && !(value in ['', null]))
    field: name
    message: the generator has no name

  # The messages do not quote a literal, since it may be a secret.
  - id: literal-form
    description: A literal is a key, an equals sign and a value.
    at: configMapGenerator|secretGenerator.*.literals.*
    when: type(self) == string
    assert: self.indexOf('=') > 0
    message: ${path} must have the form KEY=value

  - id: generator-behavior
    description: kustomize takes a behavior that it does not know for create, and says nothing.
    severity: warning
    at: configMapGenerator|secretGenerator.*.behavior
    when: type(self) == string
    assert: self in ['', 'create', 'merge', 'replace', 'unspecified']
    message: the behavior "${self}" is read as create
    help: Use create, merge or replace.
