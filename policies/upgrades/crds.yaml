# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: crd-upgrade
description: What a change to a CRD breaks. The set's own objects of that kind are judged again as well.
source: https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definition-versioning/

let:
  removedKinds: >-
    removedObjects('apiextensions.k8s.io', 'CustomResourceDefinition')
      .filter(crd, has(crd.spec.group) && has(crd.spec.names.kind))
      .map(crd, crd.spec.group + '/' + crd.spec.names.kind)
  # One of these may now bring the CRD with a chart that has not been downloaded.
  installsCharts: >-
    size(objects('helm.toolkit.fluxcd.io', 'HelmRelease')) + size(objects('argoproj.io', 'Application')) > 0

rules:
  - id: breaking-change
    description: A CRD goes on taking and keeping what it did.
    severity: warning
    match: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}
    at: spec
    operation: update
    let:
      changes: crdChanges(oldSelf, self)
    assert: size(changes) == 0
    field: ${changes[0].field}
    message: >-
      the CRD of ${self.names.kind} may break its objects:
      ${changes[0].message}${size(changes) > 1 ? ', and ' + string(size(changes) - 1) + ' more' : ''}
    help: |-
      ${(changes.slice(1, math.least(size(changes), 8)).map(change, change.message)
        + ['See to the objects that other repositories hold.']).join('\n')}

  - id: removed
    description: A CRD is not removed, as that deletes all objects of its kind.
    severity: warning
    match: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}
    operation: delete
    assert: "false"
    message: if it is pruned, each ${object.spec.names.kind} in the cluster goes with it
    help: If something else installs it from now on, keep the deployer from pruning it.

  - id: kind-removed
    description: No object is left behind by its CRD.
    match: {apiVersion: "*.*/*"}
    at: kind
    assert: "!(object.apiVersion.split('/')[0] + '/' + self in removedKinds)"
    message: this change removes the CRD of ${self}
    help: Restore the CRD, or remove this object too.
    cases:
      - when: size(removedKinds) > 0 && !installsCharts
      - when: size(removedKinds) > 0 && installsCharts
        severity: warning
