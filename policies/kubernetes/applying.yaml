# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: What is refused, or has no effect, under one way of applying only.
source: kube-apiserver 1.34, with kubectl 1.34 and Helm 4.2

functions:
  # What a server writes is a number, and grows with each change.
  revisionOf:
    params: [metadata]
    body: >-
      cel.bind(text, metadata.?resourceVersion.orValue(''), text.matches('^[0-9]{1,18}$') ? int(text) : 0)

rules:
  - id: server-written-field
    description: A manifest leaves out the metadata that only the server writes.
    match: {known: true}
    operation: create
    pointAt: key
    help: Remove it.
    cases:
      - at: metadata.managedFields
        # A dump of a cluster is not applied, and has them throughout.
        assert: "has(parent.resourceVersion) || wayOfApplying() != 'server'"
        message: server-side apply refuses an object with managedFields
      - at: metadata.uid
        severity: warning
        when: "!has(parent.resourceVersion)"
        assert: "!wayOfApplying().endsWith('server')"
        message: server-side apply refuses a uid unless an object with that very uid exists

  - id: stale-identity
    description: An update that has a resourceVersion or a uid is refused unless they are the stored object's.
    match: {known: true}
    operation: update
    at: metadata
    help: Remove resourceVersion and uid from the file.
    cases:
      - assert: revisionOf(self) == 0 || revisionOf(self) >= revisionOf(oldSelf)
        field: resourceVersion
        message: the object has changed since resourceVersion ${self.resourceVersion}, and is at ${revisionOf(oldSelf)}
      - severity: warning
        assert: revisionOf(self) == 0 || revisionOf(oldSelf) > 0
        field: resourceVersion
        message: this update is refused if the object has changed since resourceVersion ${self.resourceVersion}
      - severity: warning
        assert: "!has(self.uid) || revisionOf(self) > 0 || revisionOf(oldSelf) > 0 || oldSelf.?uid.orValue(self.uid) != self.uid"
        field: uid
        message: this update is refused unless the cluster gave the object this very uid

  - id: job-replaced
    description: Replacing a Job loses its generated selector, which is immutable.
    match: {apiVersion: batch/v1, kind: Job}
    operation: update
    assert: object.spec.manualSelector || wayOfApplying() != 'replace'
    field: spec.selector
    message: a Job cannot be replaced, as its generated selector would be lost
    help: Have it deleted and created instead. In Argo CD, add the sync option Force=true.

  - id: replicas-beside-autoscaler
    description: Helm 4 does not force conflicts, so an upgrade fails on replicas that an autoscaler has changed.
    severity: warning
    match: {apiVersion: apps/v1, kind: [Deployment, StatefulSet]}
    operation: update
    at: spec.replicas
    when: deployer() == 'helm' && self > 1
    assert: >-
      !deployedWith('autoscaling', 'HorizontalPodAutoscaler').exists(scaler,
        scaler.?spec.?scaleTargetRef.?kind.orValue('') == object.kind && scaler.spec.scaleTargetRef.?name == object.metadata.?name)
    message: an autoscaler owns spec.replicas once it has scaled this ${object.kind}, and Helm 4 then refuses to upgrade
    help: Leave replicas out where the autoscaler is on.

  - id: crd-not-upgraded
    description: Helm installs the CRDs in a chart's crds folder, and never upgrades them.
    severity: warning
    match: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, files: ["**/crds/*"]}
    operation: update
    when: >-
      !file.contains('templates/') && (deployer() == 'helm' || deployedBy().?kind.orValue('') == 'HelmRelease'
        && deployedBy().?spec.?upgrade.?crds.orValue('Skip') != 'CreateReplace')
    assert: object.spec == oldObject.spec
    field: metadata.name
    message: this change does not reach a cluster that has the CRD, as Helm never upgrades the crds folder
    help: Apply the CRD before the upgrade. In a HelmRelease, set upgrade.crds to CreateReplace.
