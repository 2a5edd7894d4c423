# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Affinity, topology spread, tolerations and scheduling gates.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [PodSpec, KeptPodSpec]}
whereIncomplete: warn

parts:
  # A selector of other pods, which can also compare them with the labels of this one.
  PeerSelection:
    - {part: PodAffinityTerm}
    - {part: [PodSpec, KeptPodSpec], at: topologySpreadConstraints.*}

rules:
  - id: affinity-weight
    description: The weight of a preference lies between 1 and 100.
    at: affinity.*.preferredDuringSchedulingIgnoredDuringExecution.*.weight
    assert: self >= 1 && self <= 100
    message: the weight is ${self}, but must lie between 1 and 100
    help: Use 1 for the weakest preference and 100 for the strongest.

  - id: affinity-topology-key
    description: Pod affinity groups nodes by a label.
    match: {part: PodAffinityTerm}
    at: topologyKey
    assert: isQualifiedName(self)
    message: '"${self}" is not a valid label key'
    help: Name a label of nodes, such as kubernetes.io/hostname or topology.kubernetes.io/zone.

  - id: affinity-namespace
    description: Pod affinity lists names that a namespace could have.
    match: {part: PodAffinityTerm}
    at: namespaces.*
    assert: isLabel(self)
    message: '"${self}" cannot name a namespace'
    help: "List the namespaces by name. For all of them, write `namespaceSelector: {}`."

  - id: match-label-keys
    description: The keys that a pod compares with its own labels narrow down a label selector.
    match: {part: PeerSelection}
    cases:
      - at: matchLabelKeys|mismatchLabelKeys
        assert: size(self) == 0 || has(root.labelSelector)
        pointAt: key
        message: ${key} needs a labelSelector beside it
        help: "Add one. `labelSelector: {}` starts from all pods."
      - at: matchLabelKeys|mismatchLabelKeys.*
        assert: isQualifiedName(self)
        message: '"${self}" is not a valid label key'
        help: Name a label of the pod, such as pod-template-hash.
      - at: matchLabelKeys.*
        assert: "!(self in root.?mismatchLabelKeys.orValue([]))"
        message: '"${self}" is in both matchLabelKeys and mismatchLabelKeys'
        help: Remove it from one of the lists.

  - id: match-label-key-repeated
    description: A key of matchLabelKeys is added to the selector, where it may then stand only once.
    match: {part: PeerSelection}
    at: matchLabelKeys.*
    let:
      written: >-
        (root.?labelSelector.?matchLabels[?self].hasValue() ? 1 : 0)
        + size(root.?labelSelector.?matchExpressions.orValue([]).filter(e, e.key == self))
      # The server adds the key when it creates a Pod that has the label.
      added: >-
        object.kind == 'Pod' && oldObject == null && object.metadata.?labels[?self].hasValue()
        ? size(root.matchLabelKeys.filter(other, other == self)) : 0
    message: '"${self}" is in both matchLabelKeys and the labelSelector'
    help: Remove it from one of them.
    cases:
      - assert: written + added <= 1 || written == 0 && path.contains('topologySpreadConstraints') && inRange(versions.kubernetes, '<1.34.0-0')
      - requires: {kubernetes: "<1.34.0-0"}
        when: path.contains('topologySpreadConstraints') && written + added <= 1
        assert: written == 0
      - severity: warning
        when: "object.kind != 'Pod' && !(path.contains('topologySpreadConstraints') && inRange(versions.kubernetes, '<1.34.0-0'))"
        assert: written != 1
        message: pods that have the label "${self}" will be refused, as it is also in the labelSelector

  - id: spread-constraint
    description: The skew and the number of domains of a spread constraint are positive.
    cases:
      - at: topologySpreadConstraints.*.maxSkew|minDomains
        assert: self > 0
        message: ${path} is ${self}, but must be greater than 0
        help: Use 1 or more.
      - at: topologySpreadConstraints.*.minDomains
        assert: parent.whenUnsatisfiable != 'ScheduleAnyway'
        pointAt: key
        message: minDomains needs whenUnsatisfiable to be DoNotSchedule
        help: Remove minDomains, or use DoNotSchedule.

  - id: spread-constraint-unique
    description: A topology key has one constraint for each value of whenUnsatisfiable.
    at: topologySpreadConstraints.*
    unique: "[self.topologyKey, self.whenUnsatisfiable]"
    field: topologyKey
    message: ${first} already spreads over ${self.topologyKey} with ${self.whenUnsatisfiable}
    help: Merge the two constraints, or remove one.

  - id: toleration-key
    description: A toleration names a taint's key, or tolerates every key with Exists.
    match: {part: Toleration}
    cases:
      - at: key
        assert: self == '' || isQualifiedName(self)
        message: '"${self}" is not a valid taint key'
        help: Give the key alone, as in nvidia.com/gpu. The value and the effect have their own fields.
      - assert: self.?key.orValue('') != '' || self.?operator.orValue('') == 'Exists'
        field: operator
        message: a toleration without a key needs the operator Exists
        help: "Add a key, or tolerate every taint with `operator: Exists`."

  - id: toleration-value
    description: A toleration compares with a value that a taint could have, unless it uses Exists.
    match: {part: Toleration}
    at: value
    cases:
      - when: root.?operator.orValue('') == 'Exists'
        assert: self == ''
        message: a toleration with the operator Exists takes no value
        help: Remove the value, or use the operator Equal.
      - when: root.?operator.orValue('') != 'Exists'
        assert: isLabelValue(self)
        message: '"${self}" is not a valid taint value'
        help: Use at most 63 letters, digits, dashes, underscores and dots, with a letter or digit at each end.

  - id: toleration-seconds
    description: Only a taint that evicts can be tolerated for a limited time.
    match: {part: Toleration}
    at: tolerationSeconds
    assert: root.?effect.orValue('') == 'NoExecute'
    pointAt: key
    message: tolerationSeconds needs the effect NoExecute
    help: "Remove tolerationSeconds, or set `effect: NoExecute`."

  - id: gate-name
    description: The name of a scheduling or readiness gate is a qualified name.
    at: [schedulingGates.*.name, readinessGates.*.conditionType]
    assert: isQualifiedName(self)
    message: '"${self}" is not a valid name for a gate'
    help: Use a name such as example.com/quota, with at most 63 characters after the slash.

  - id: scheduling-gate-unique
    description: The scheduling gates of a pod have different names.
    at: schedulingGates.*.name
    unique: self
    message: the gate "${self}" repeats ${first}
    help: Remove one of the two entries.
