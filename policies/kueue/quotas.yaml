# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: The resource groups of ClusterQueues and Cohorts.
source: kubernetes-sigs/kueue v0.19.2, pkg/webhooks/{clusterqueue_webhook,cohort_webhook,common}.go
match: {part: QuotaHolder}

rules:
  - id: covered-resource
    description: A resource has a valid name, and belongs to one group.
    at: resourceGroups.*.coveredResources.*
    cases:
      - assert: isQualifiedName(self)
        message: '"${self}" is not the name of a resource'
        help: Use a name such as cpu, memory or nvidia.com/gpu.
      - unique: self
        message: ${self} is already covered at ${first}
        help: Cover each resource in one group, and list all of its flavors there.

  - id: flavor-repeated
    description: A flavor belongs to one group.
    at: resourceGroups.*.flavors.*.name
    unique: self
    message: the flavor ${self} is already used at ${first}
    help: Put resources that come with the same flavor into one group.

  - id: flavor-resources
    description: Each flavor gives a quota for exactly the covered resources, in their order.
    yieldsTo: crd
    at: resourceGroups.*.flavors.*
    let:
      listed: self.resources.map(quota, quota.name)
      covered: parent.coveredResources
      firstOdd: listed.transformList(index, name, covered[?index] != optional.of(name), index).first()
    assert: listed == covered
    field: "${firstOdd.hasValue() ? 'resources[' + string(firstOdd.value()) + '].name' : 'resources'}"
    message: the flavor ${self.name} lists ${listed.join(', ')}, but its group covers ${covered.join(', ')}
    help: List the same resources in the same order. Give one that the flavor lacks a nominalQuota of 0.

  - id: quota-missing
    description: The CRD requires a nominalQuota. Only in a new ClusterQueue does the webhook fill in 0 first.
    at: resourceGroups.*.flavors.*.resources.*
    assert: has(self.nominalQuota)
    field: nominalQuota
    message: ${self.name} has no nominalQuota
    help: Set it. For what is only borrowed it is 0.
    cases:
      - when: object.kind == 'Cohort' || oldObject != null
      - when: object.kind != 'Cohort' && oldObject == null
        severity: warning

  - id: quota-negative
    description: Quotas, limits and weights are not negative.
    at: [resourceGroups.*.flavors.*.resources.*.nominalQuota|borrowingLimit|lendingLimit, fairSharing.weight]
    assert: unitsOf(self) >= 0.0
    message: ${path} is ${self}, but cannot be negative
    help: Use 0 or more.

  - id: weight-too-small
    description: A weight for fair sharing is 0, or large enough to divide by.
    at: fairSharing.weight
    when: unitsOf(self) > 0.0
    assert: quantity(string(self)).isGreaterThan(quantity('1n'))
    message: the weight is ${self}, but must be 0 or more than 1n
    help: Use a larger weight. The default is 1.

  - id: limit-without-cohort
    description: Quota is only borrowed from, and lent to, a cohort.
    yieldsTo: crd
    at: resourceGroups.*.flavors.*.resources.*.borrowingLimit|lendingLimit
    assert: cohortOf(root) != ''
    pointAt: key
    message: "${key} needs a ${object.kind == 'Cohort' ? 'parent' : 'cohort'}"
    help: >-
      Remove it, or set
      spec.${object.kind == 'Cohort' ? 'parentName' : object.apiVersion.endsWith('v1beta1') ? 'cohort' : 'cohortName'}.

  - id: lending-above-quota
    description: A ClusterQueue lends no more than it has.
    match: {kind: ClusterQueue, part: QuotaHolder}
    at: resourceGroups.*.flavors.*.resources.*.lendingLimit
    when: has(parent.nominalQuota)
    assert: unitsOf(self) <= unitsOf(parent.nominalQuota)
    message: the lendingLimit of ${self} is above the nominalQuota of ${parent.nominalQuota}
    help: Lower it, or remove it to lend all.

  - id: too-many-quotas
    description: The flavors and resources of a ClusterQueue are bounded.
    match: {kind: ClusterQueue, part: QuotaHolder}
    at: resourceGroups
    let: {most: "256"}
    assert: ([0] + counts).sum() <= most
    message: ${path} has ${([0] + counts).sum()} ${what}, and at most ${most} are allowed
    help: Split the ClusterQueue.
    cases:
      - let: {counts: "self.map(group, size(group.flavors))", what: "'flavors'"}
      - let: {counts: "self.map(group, size(group.coveredResources))", what: "'resources'"}
      - at: resourceGroups.*
        let: {counts: "self.flavors.map(flavor, size(flavor.resources))", what: "'quotas'", most: "512"}
