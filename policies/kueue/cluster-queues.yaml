# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: How a ClusterQueue preempts, picks flavors and checks admissions.
source: kubernetes-sigs/kueue v0.19.2, pkg/webhooks/clusterqueue_webhook.go
match: {apiVersion: [kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2], kind: ClusterQueue}

let:
  ownFlavors: byField(flavorsOf(object.?spec.orValue({})), 'name')

rules:
  - id: preempt-to-borrow
    description: A queue that may not preempt to get its own quota back may not preempt to borrow either.
    yieldsTo: crd
    at: spec.preemption
    assert: self.reclaimWithinCohort != 'Never' || self.?borrowWithinCohort.?policy.orValue('Never') == 'Never'
    field: borrowWithinCohort.policy
    message: borrowWithinCohort needs a reclaimWithinCohort other than Never
    help: Set reclaimWithinCohort to LowerPriority or Any.

  - id: flavor-preference
    description: A preference only chooses among flavors where all of them are tried.
    yieldsTo: crd
    at: spec.flavorFungibility.preference
    assert: parent.whenCanBorrow == 'TryNextFlavor' && parent.whenCanPreempt == 'TryNextFlavor'
    message: a preference needs both whenCanBorrow and whenCanPreempt to be TryNextFlavor
    help: Set both, or remove the preference.

  - id: check-on-flavor
    description: An admission check is limited to flavors that the queue has.
    at: spec.admissionChecksStrategy.admissionChecks.*.onFlavors.*
    let:
      # An update may keep such a fault, if it leaves the check and the flavors alone.
      isKept: >-
        oldObject != null
        && sets.equivalent(flavorsOf(oldObject.?spec.orValue({})).map(flavor, flavor.name), ownFlavors.map(name, name))
        && oldObject.?spec.?admissionChecksStrategy.?admissionChecks.orValue([]).exists(check,
          check.name == parent.name && sets.equivalent(check.?onFlavors.orValue([]), parent.onFlavors))
    assert: self in ownFlavors || isKept
    message: this ClusterQueue has no flavor "${self}"${suggestion(self, ownFlavors)}
    help: Name a flavor of its resourceGroups, or remove onFlavors to check all.

  - id: checks-twice
    description: Admission checks are listed plainly or with a strategy.
    source: kubernetes-sigs/kueue v0.14.8, pkg/webhooks/clusterqueue_webhook.go
    match: {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue}
    requires: {kueue: "<0.15.0"}
    at: spec.admissionChecks
    when: "'kueue' in versions"
    assert: size(self) == 0 || !has(parent.admissionChecksStrategy)
    pointAt: key
    message: admissionChecks cannot be combined with admissionChecksStrategy
    help: Move these checks into the strategy.

  # Kueue tests these only behind the gate ConcurrentAdmission, without which the policy does nothing.
  - id: concurrent-admission
    description: Flavors are tried concurrently in one small group, and in no strict order.
    match: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue}
    at: spec.concurrentAdmissionPolicy
    help: Change it, or remove concurrentAdmissionPolicy.
    cases:
      - assert: size(parent.?resourceGroups.orValue([])) == 1 && size(ownFlavors) <= 16
        field: $.spec.resourceGroups
        message: concurrent admission needs exactly one resource group, of at most 16 flavors
      - assert: parent.queueingStrategy != 'StrictFIFO'
        field: $.spec.queueingStrategy
        message: concurrent admission does not go with StrictFIFO
      - at: spec.concurrentAdmissionPolicy.migration.constraints
        assert: parent.mode == 'TryPreferredFlavors'
        message: constraints need the mode TryPreferredFlavors
      - at: spec.concurrentAdmissionPolicy.migration.constraints.lastAcceptableFlavorName
        assert: self in ownFlavors
        message: this ClusterQueue has no flavor "${self}"${suggestion(self, ownFlavors)}
      - at: spec
        operation: update
        when: oldObject.apiVersion == object.apiVersion
        assert: same(self.?concurrentAdmissionPolicy, oldSelf.?concurrentAdmissionPolicy)
        field: concurrentAdmissionPolicy
        message: concurrentAdmissionPolicy cannot be added, changed or removed
        help: Create a ClusterQueue under another name.
