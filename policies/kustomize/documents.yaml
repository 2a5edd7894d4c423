# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kustomize
description: Which documents are kustomizations, and how they must declare themselves.
source: kubernetes-sigs/kustomize v5.8.1, api/types/kustomization.go
match: {part: KustomizationFile}

parts:
  KustomizationFile:
    - {apiVersion: kustomize.config.k8s.io/*, kind: [Kustomization, Component]}
    # The header may be absent or wrong. Flux's Kustomization, which often has this file name, has a spec.
    - files: [kustomization.yaml, kustomization.yml, Kustomization]
      when: >-
        type(self) == map && (
          !has(self.spec) && (!has(self.apiVersion) || has(self.resources))
          || toJson(self.?apiVersion.orValue('')).contains('kustomize.config.'))

rules:
  - id: header
    description: kustomize takes two kinds, each in one version. Both keys may be left out.
    let:
      kind: dyn(self).?kind.orValue('')
      wanted: "'kustomize.config.k8s.io/' + (kind == 'Component' ? 'v1alpha1' : 'v1beta1')"
    cases:
      - assert: kind in ['', 'Kustomization', 'Component']
        field: kind
        message: the kind must be Kustomization or Component
      - when: kind in ['', 'Kustomization', 'Component']
        assert: self.?apiVersion.orValue('') in ['', wanted]
        field: apiVersion
        message: "a ${kind == '' ? 'Kustomization' : kind} must have the apiVersion ${wanted}"
