# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: lws
description: The groups of a LeaderWorkerSet, and their subgroups.
source: kubernetes-sigs/lws v0.10.0, pkg/webhooks/leaderworkerset_webhook.go
match: {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet}

rules:
  - id: name
    description: A Service is named after the set, so its name is a DNS-1035 label.
    at: metadata.name
    assert: is1035Label(self)
    message: the name "${self}" is not a DNS-1035 label
    help: Use at most 63 lower-case letters, digits and dashes. Start with a letter, and end with a letter or digit.

  - id: pod-count
    description: The number of all pods fits in 32 bits.
    match: {part: LeaderWorkerSetSpec}
    assert: self.replicas * self.leaderWorkerTemplate.size <= 2147483647
    field: replicas
    message: replicas times size is more than 2147483647
    help: Lower one of them.

  - id: pod-restart-policy
    description: The pods belong to StatefulSets, which take only pods that always restart.
    source: kubernetes/kubernetes, pkg/apis/apps/validation/validation.go
    match: {part: LeaderWorkerSetSpec}
    at: leaderWorkerTemplate.leaderTemplate|workerTemplate.spec.restartPolicy
    assert: "!(self in ['Never', 'OnFailure'])"
    message: the restartPolicy is ${self}, so the StatefulSet for these pods cannot be created
    help: Remove it. What happens to a group when a pod fails is set by leaderWorkerTemplate.restartPolicy.

  - id: subgroup-size
    description: Subgroups divide a group evenly, with its leader or without.
    match: {part: LeaderWorkerSetSpec}
    at: leaderWorkerTemplate.subGroupPolicy
    let:
      excludesLeader: self.subGroupPolicyType == 'LeaderExcluded'
    when: self.subGroupSize >= 1 && parent.size >= 1
    assert: >-
      self.subGroupSize <= parent.size
      && ((parent.size - 1) % self.subGroupSize == 0 || !excludesLeader && parent.size % self.subGroupSize == 0)
    field: subGroupSize
    message: a group of ${parent.size} cannot be divided into subgroups of ${self.subGroupSize}
    help: "Use a divisor of ${excludesLeader ? '' : string(parent.size) + ' or of '}${parent.size - 1}, the number of workers."

  - id: subgroup-topology
    description: Only a set with subgroups can place them.
    at: metadata.annotations[leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology]
    assert: object.?spec.?leaderWorkerTemplate.?subGroupPolicy.hasValue()
    pointAt: key
    message: subgroup-exclusive-topology needs a subGroupPolicy
    help: Set leaderWorkerTemplate.subGroupPolicy.subGroupSize, or use the annotation exclusive-topology.

  - id: immutable
    description: Subgroups are fixed at creation, as was the size of a group before LWS 0.7.
    operation: update
    at: spec.leaderWorkerTemplate
    help: Create the LeaderWorkerSet under another name, or delete it first.
    cases:
      - assert: self.?subGroupPolicy.?subGroupSize == oldSelf.?subGroupPolicy.?subGroupSize
        field: subGroupPolicy.subGroupSize
        message: subGroupSize cannot be added, changed or removed
      - requires: {lws: "<0.7.0"}
        when: "'lws' in versions"
        assert: self.size == oldSelf.size
        field: size
        message: the size of a group cannot change in LWS ${versions.lws}
