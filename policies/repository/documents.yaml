# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: repository
description: What a repository holds besides manifests, how objects are applied, and which are not updated.

skip:
  - apiVersion: policycheck/*
    reason: a policy, not a manifest; its rules run if it is the repository's, or under --policy
  - when: has(dyn(object).sops) && has(dyn(object).sops.mac)
    reason: encrypted with SOPS
  - when: "'$patch' in dyn(object)"
    reason: a kustomize patch
  - when: annotations[?'config.kubernetes.io/local-config'].orValue('false') != 'false'
    reason: local configuration, which is never applied
  - apiVersion: "*"
    when: (file.endsWith('-assert.yaml') || file.endsWith('-errors.yaml')) && file.matches('(^|/)[0-9]+-[a-z]+[.]yaml$')
    reason: an assertion of a KUTTL test
  - when: >-
      dyn(object).?spec.orValue({}).exists(key, key.startsWith('('))
      || dyn(object).?status.orValue({}).exists(key, key.startsWith('('))
    reason: an assertion of a Chainsaw test
  - {apiVersion: v1, kind: Config, reason: a kubeconfig}
  - apiVersion: v1
    kind: Policy
    when: "['predicates', 'priorities'].exists(name, name in dyn(object))"
    reason: the settings of kube-scheduler
  - {apiVersion: v1alpha1, when: "!has(object.metadata)", reason: the settings of a Talos machine}
  - {files: "*install-config*", when: "!has(object.kind) && has(dyn(object).baseDomain)", reason: the settings of OpenShift's installer}
  - {files: "*", when: "!has(object.kind) && has(dyn(object).metadata.type) && has(dyn(object).metadata.id)", reason: a resource of Talos or Omni}
  - {apiVersion: k3d.io/*, reason: the settings of k3d}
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
  argoSays:
    description: Whether the object or its Application has this sync option.
    params: [option]
    body: >-
      option in listedIn('argocd.argoproj.io/sync-options')
      || option in deployedBy().?spec.?syncPolicy.?syncOptions.orValue([])
      && !(option.replace('=true', '=false') in listedIn('argocd.argoproj.io/sync-options'))
  fluxMark:
    description: The value of one of Flux's annotations or labels, in lower case.
    params: [name]
    body: >-
      annotations[?'kustomize.toolkit.fluxcd.io/' + name]
        .or(object.?metadata.?labels[?'kustomize.toolkit.fluxcd.io/' + name]).orValue('').lowerAscii()

recreate:
  - when: annotations[?'policycheck/recreate'].orValue('') in ['true', true]
    reason: it says so
  - when: argoSays('Force=true')
    reason: Argo CD deletes and creates it
  - when: >-
      ['argocd.argoproj.io/hook', 'helm.sh/hook'].exists(name, name in annotations)
      && listedIn('argocd.argoproj.io/hook-delete-policy') != ['HookFailed']
      && listedIn('helm.sh/hook-delete-policy') != ['hook-failed']
    reason: a hook is deleted before or after each run, or is never applied
  - when: fluxMark('force') == 'enabled' || deployer() == 'flux' && deployedBy().?spec.?force.orValue(false)
    reason: Flux deletes and creates it when an immutable field changes
  - when: fluxMark('ssa') in ['ifnotpresent', 'ignore'] || fluxMark('reconcile') == 'disabled'
    reason: Flux never updates it
  - kind: [RoleBinding, ClusterRoleBinding]
    when: deployer() == 'argocd' && !argoSays('ServerSideApply=true')
    reason: Argo CD runs kubectl auth reconcile, which replaces a binding

apply:
  # The usual way to change which of the cluster's own classes is the default.
  - kind: StorageClass
    when: size(dyn(object)) == 3 && 'storageclass.kubernetes.io/is-default-class' in annotations
    way: partial
  - when: deployer() == '' && !('argocd.argoproj.io/sync-options' in annotations)
    way: kubectl
  - when: argoSays('Replace=true')
    way: replace
  - when: argoSays('ServerSideApply=true') && 'Validate=false' in listedIn('argocd.argoproj.io/sync-options')
    way: partial
  - when: argoSays('ServerSideApply=true')
    way: server
  - when: deployer() == 'argocd'
    way: client
  - when: deployer() == 'flux' && deployedBy().?kind.orValue('') != 'HelmRelease'
    way: typed-server
  - when: >-
      deployedBy().?spec.?upgrade.?serverSideApply.orValue('auto') == 'enabled'
      || deployedBy().?spec.?upgrade.?serverSideApply.orValue('auto') == 'auto'
      && deployedBy().?spec.?install.?serverSideApply.orValue(false)
    way: server
  - when: deployedBy().?spec.?upgrade.?serverSideApply.orValue('') == 'disabled'
    way: patch
  - when: deployer() in ['helm', 'flux']
    way: helm
