# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: ResourceFlavors and their Topologies, and the fields of Kueue's smaller kinds that cannot change.
source: kubernetes-sigs/kueue v0.19.2, pkg/webhooks/resourceflavor_webhook.go and config/components/crd/bases
match: {apiVersion: &both [kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2], kind: ResourceFlavor}
yieldsTo: crd

rules:
  - id: flavor-taint
    description: A flavor's taints are written as a node's are.
    at: spec.nodeTaints.*
    help: Copy the taint from the nodes.
    cases:
      - assert: isQualifiedName(self.key)
        field: key
        message: '"${self.key}" is not a valid taint key'
      - at: spec.nodeTaints.*.value
        assert: isLabelValue(self)
        message: '"${self}" is not a valid taint value'
      - unique: "[self.key, self.effect]"
        message: a taint with this key and effect is already at ${first}
        help: Remove one of them.

  - id: topology-needs-labels
    description: A flavor with a topology says which nodes it spans.
    at: spec.topologyName
    assert: size(parent.?nodeLabels.orValue({})) > 0
    message: a flavor with a topologyName needs at least one of nodeLabels
    help: Add a label that all of its nodes have.

  - id: topology-levels
    description: The levels of a topology are different labels, from the widest to the narrowest.
    match: &topology {apiVersion: *both, kind: Topology}
    at: spec.levels.*.nodeLabel
    cases:
      - assert: self.matches(r'^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?([A-Za-z0-9][-\w.]*)?[A-Za-z0-9]$')
        message: '"${self}" is not the key of a label'
        help: Use a key such as topology.kubernetes.io/zone.
      - unique: self
        message: ${self} is already a level at ${first}
        help: Remove one of them.
      - assert: self != 'kubernetes.io/hostname' || key == size(object.spec.levels) - 1
        message: kubernetes.io/hostname can only be the last level
        help: List the levels from the widest to the narrowest.

  - id: immutable
    description: What admitted workloads rest on is fixed at creation.
    operation: update
    at: spec
    assert: same(self[?item], oldSelf[?item])
    field: ${item}
    message: "${path} of a ${object.kind} ${object.kind == 'ResourceFlavor' ? 'with a topology ' : ''}cannot change"
    help: Create a ${object.kind} under another name.
    cases:
      - when: has(oldSelf.topologyName)
        each: "['topologyName', 'nodeLabels', 'tolerations']"
      - {match: *topology, each: "['levels']"}
      - {match: {apiVersion: *both, kind: AdmissionCheck}, each: "['controllerName']"}
      - {match: {apiVersion: *both, kind: LocalQueue}, when: has(self.clusterQueue) && has(oldSelf.clusterQueue), each: "['clusterQueue']"}
