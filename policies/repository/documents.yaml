# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: repository
description: What a repository holds besides manifests, and which objects are replaced, not updated.

skip:
  - apiVersion: policycheck/*
    reason: a policy; --policy, or `policies` in the config, puts it to use
  - when: has(dyn(object).sops) && has(dyn(object).sops.mac)
    reason: encrypted with SOPS
  - when: "'$patch' in dyn(object)"
    reason: a kustomize patch
  - when: dyn(object).?metadata.?annotations[?'config.kubernetes.io/local-config'].orValue('false') != 'false'
    reason: local configuration, which is never applied
  - apiVersion: "*"
    files: ["*-assert.yaml", "*-errors.yaml"]
    when: file.matches('(^|/)[0-9]+-(assert|errors)[.]yaml$')
    reason: an assertion of a KUTTL test
  - when: >-
      ['spec', 'status'].exists(name, name in dyn(object) && dyn(object)[name].exists(key, key.matches('^[(].*[)]$')))
    reason: an assertion of a Chainsaw test
  - {apiVersion: v1, kind: Config, reason: a kubeconfig}
  - {apiVersion: builtin, reason: the settings of a kustomize plugin}
  - {files: [Chart.yaml, Chart.lock], when: "!has(object.metadata)", reason: a chart's description}
  - files: [values.yaml, values.yml, values-*.yaml, values.*.yaml, "*-values.yaml", "*.values.yaml"]
    when: "!(has(object.apiVersion) || has(object.kind) && has(object.metadata))"
    reason: Helm values
  - files: [.github/workflows/*, action.yml, action.yaml]
    when: has(object.jobs) || has(object.runs)
    reason: a GitHub workflow or action

let:
  annotations: object.?metadata.?annotations.orValue({})

functions:
  listedIn:
    description: The items of an annotation that holds a comma list.
    params: [name]
    body: annotations[?name].orValue('').split(',').map(item, item.trim())

recreate:
  - when: annotations[?'policycheck/recreate'].orValue('') in ['true', true]
    reason: it says so
  - when: sets.contains(listedIn('argocd.argoproj.io/sync-options'), ['Force=true', 'Replace=true'])
    reason: Argo CD deletes and creates it
  - when: >-
      ['argocd.argoproj.io/hook', 'helm.sh/hook'].exists(name, name in annotations)
      && listedIn('argocd.argoproj.io/hook') != ['Skip']
    reason: a hook is deleted before or after each run
  - when: >-
      [annotations, object.?metadata.?labels.orValue({})].exists(marks,
        marks[?'kustomize.toolkit.fluxcd.io/force'].orValue('').lowerAscii() == 'enabled')
    reason: Flux deletes and creates it when an immutable field changes
