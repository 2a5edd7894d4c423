# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: References that kustomize did not give the hash of a generated ConfigMap or Secret.
source: kubernetes-sigs/kustomize, api/hasher and api/filters/nameref

let:
  generatedByName: >-
    grouped((objects('', 'ConfigMap') + objects('', 'Secret')).map(holder,
      nameOf(holder).matches('.-[2456789bcdfghkmt]{10}$'),
      [holder.kind + ' ' + nameOf(holder).substring(0, size(nameOf(holder)) - 11), dyn(holder)]))

parts:
  GeneratedName:
    - {part: TargetName, when: "targetKind in ['ConfigMap', 'Secret']"}
    # kustomize renames in the fields of Kubernetes' own kinds only, unless it is told of others.
    - apiVersion: "*.toolkit.fluxcd.io/*"
      kind: [HelmRelease, Kustomization]
      at: [spec.valuesFrom.*.name, spec.postBuild.substituteFrom.*.name]
      let: {targetKind: "textIn(parent.?kind, '')"}

rules:
  - id: generated-name
    description: A reference to a generated ConfigMap or Secret has the hash that the generator adds to its name.
    severity: warning
    match: {part: GeneratedName}
    when: type(self) == string && !isThere('', targetKind, targetNamespace, self)
    # What deploys an object without a namespace may give it the generator's, and with that the hash.
    let:
      generated: >-
        generatedByName[?targetKind + ' ' + self].orValue([]).filter(holder, !isGiven(holder) && isDeployedWith(holder)
          && (namespaceOf(holder) == targetNamespace || !has(holder.metadata.namespace)))
    assert: size(generated) == 0
    message: there is no ${targetKind} "${self}" here, as its generator names it ${nameOf(generated[0])}
    help: >-
      ${namespaceOf(generated[0]) != targetNamespace
      ? 'kustomize adds the hash to references in the same namespace only. Give the generator and this object the same one.'
      : 'Build both in one kustomization, with a nameReference configuration for a custom kind, or set disableNameSuffixHash.'}
