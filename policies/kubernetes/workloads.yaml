# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Deployments, ReplicaSets, StatefulSets, DaemonSets and ReplicationControllers.
source: kubernetes/kubernetes, pkg/apis/apps/validation/validation.go and pkg/apis/apps/v1/defaults.go
match:
  - &apps {apiVersion: apps/v1, kind: [Deployment, ReplicaSet, StatefulSet, DaemonSet]}
  - &controller {apiVersion: v1, kind: ReplicationController}

let:
  templateLabels: object.?spec.?template.?metadata.?labels.orValue({})

defaults:
  - match: &deployment {apiVersion: apps/v1, kind: Deployment}
    at: spec
    values: {replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600, strategy: {}}
  - match: *deployment
    at: spec.strategy
    values: {type: RollingUpdate}
  - match: *deployment
    at: spec.strategy
    when: self.type == 'RollingUpdate'
    values: {rollingUpdate: {}}
  - match: *deployment
    at: spec.strategy.rollingUpdate
    when: parent.type == 'RollingUpdate'
    values: {maxSurge: 25%, maxUnavailable: 25%}

  - match: &daemonSet {apiVersion: apps/v1, kind: DaemonSet}
    at: spec
    values: {revisionHistoryLimit: 10, updateStrategy: {}}
  - match: *daemonSet
    at: spec.updateStrategy
    values: {type: RollingUpdate}
  - match: *daemonSet
    at: spec.updateStrategy
    when: self.type == 'RollingUpdate'
    values: {rollingUpdate: {}}
  - match: *daemonSet
    at: spec.updateStrategy.rollingUpdate
    when: parent.type == 'RollingUpdate'
    values: {maxSurge: 0, maxUnavailable: 1}

  - match: &statefulSet {apiVersion: apps/v1, kind: StatefulSet}
    at: spec
    values:
      replicas: 1
      revisionHistoryLimit: 10
      podManagementPolicy: OrderedReady
      persistentVolumeClaimRetentionPolicy: {}
      updateStrategy: {}
  - match: *statefulSet
    at: spec.persistentVolumeClaimRetentionPolicy
    values: {whenDeleted: Retain, whenScaled: Retain}
  - match: *statefulSet
    at: spec.updateStrategy
    when: "!has(self.type)"
    values: {type: RollingUpdate, rollingUpdate: {}}
  - match: *statefulSet
    at: spec.updateStrategy.rollingUpdate
    when: parent.type == 'RollingUpdate'
    values: {partition: 0}
  - match: *statefulSet
    at: spec.volumeClaimTemplates.*
    values: {apiVersion: v1, kind: PersistentVolumeClaim, status: {}}
  - match: *statefulSet
    at: spec.volumeClaimTemplates.*.status
    values: {phase: Pending}

  - match: [{apiVersion: apps/v1, kind: ReplicaSet}, *controller]
    at: spec
    values: {replicas: 1}
  - match: *controller
    when: size(templateLabels) > 0
    each: "['spec.selector', 'metadata.labels']"
    field: ${item}
    value: templateLabels

rules:
  - id: workload-count
    description: The counts and times of a workload are not negative.
    assert: self >= 0
    message: ${path} is ${self}, but cannot be negative
    help: Use 0 or more.
    cases:
      - at: spec.replicas|minReadySeconds
      - match: [*deployment, *daemonSet]
        at: spec.revisionHistoryLimit
      - match: *statefulSet
        at: [spec.ordinals.start, spec.updateStrategy.rollingUpdate.partition]

  - id: workload-selector
    description: A workload selects the pods of its own template, and not every pod.
    at: spec
    cases:
      - match: *apps
        when: has(self.selector)
        assert: has(self.selector.matchLabels) || has(self.selector.matchExpressions)
        field: selector
        message: an empty selector would claim every pod in the namespace
        help: List the labels of the template under matchLabels.
      - match: *controller
        assert: has(self.selector) || !has(self.template)
        field: selector
        message: a ReplicationController needs a selector, or labels in its template
        help: Give the template labels.

  - id: selector-matches-template
    description: The pods that a workload makes are among those that it selects.
    at: spec.selector
    let:
      selector: "object.kind == 'ReplicationController' ? {'matchLabels': self} : self"
    when: has(parent.template) && isSoundSelector(selector)
    assert: matchesSelector(selector, templateLabels)
    field: $.spec.template.metadata.labels
    message: the template's labels ${templateLabels} do not match the selector ${self}
    help: Give the template every label that spec.selector asks for.

  - id: controller-template
    description: A ReplicationController has a template.
    match: *controller
    at: spec
    assert: has(self.template)
    field: template
    message: ${path} is required
    help: Describe the pods to run.

  - id: workload-restart-policy
    description: The pods of a long-running workload always restart.
    at: spec.template.spec.restartPolicy
    assert: "!(self in ['OnFailure', 'Never'])"
    message: the restartPolicy of a ${object.kind} must be Always, not ${self}
    help: Remove the field. For pods that run to an end, use a Job.

  - id: workload-pod-deadline
    description: The pods of a long-running workload have no deadline.
    at: spec.template.spec.activeDeadlineSeconds
    assert: "false"
    pointAt: key
    message: the pods of a ${object.kind} cannot have activeDeadlineSeconds
    help: Remove the field. For pods that run to an end, use a Job.

  - id: progress-deadline
    description: A rollout has longer to progress than a pod needs to count as ready.
    match: *deployment
    at: spec.progressDeadlineSeconds
    assert: self > parent.?minReadySeconds.orValue(0)
    message: >-
      progressDeadlineSeconds (${self}) must be greater than
      minReadySeconds (${parent.?minReadySeconds.orValue(0)})
    help: Raise progressDeadlineSeconds, which is 600 by default.

  - id: rolling-update-unused
    description: Only the RollingUpdate strategy takes rollingUpdate settings.
    assert: "!(parent.type in ['Recreate', 'OnDelete'])"
    pointAt: key
    message: the strategy ${parent.type} cannot have rollingUpdate
    help: >-
      ${wayOfApplying().endsWith('server')
      ? 'Remove it. Server-side apply keeps one that the cluster has filled in: first apply a change that writes
      all its fields out, and in a second change switch the type and remove them.'
      : 'Remove it. Where the cluster has filled it in, write `rollingUpdate: null`.'}
    cases:
      - {match: *deployment, at: spec.strategy.rollingUpdate}
      - {match: *statefulSet, at: spec.updateStrategy.rollingUpdate}

  - id: rolling-update-amount
    description: A rolling update moves a count of pods, or a percentage of them.
    let:
      isCapped: key == 'maxUnavailable' || object.kind == 'DaemonSet'
    assert: isAmount(self) && !(type(self) == string && isCapped && amountOf(self) > 100.0)
    message: >-
      ${key} is ${toJson(self)}, but must be a count or a percentage${isCapped ? ' up to 100%' : ''}
    help: Write a whole number without quotes, or a percentage such as 25%.
    cases:
      - match: *deployment
        at: spec.strategy.rollingUpdate.maxSurge|maxUnavailable
        let: {isCapped: key == 'maxUnavailable'}
      - match: *daemonSet
        at: spec.updateStrategy.rollingUpdate.maxSurge|maxUnavailable
        when: object.spec.updateStrategy.type == 'RollingUpdate'

  - id: rolling-update-progress
    description: A rolling update can add a pod or take one away, and a DaemonSet's does only one.
    when: has(self.maxSurge) && has(self.maxUnavailable) && isAmount(self.maxSurge) && isAmount(self.maxUnavailable)
    let:
      surges: amountOf(self.maxSurge) > 0.0
      removes: amountOf(self.maxUnavailable) > 0.0
    field: maxUnavailable
    cases:
      - match: *deployment
        at: spec.strategy.rollingUpdate
        assert: surges || removes || parent.type != 'RollingUpdate'
        message: maxSurge and maxUnavailable cannot both be 0
        help: Raise one of them, or the rollout could never start.
      - match: *daemonSet
        at: spec.updateStrategy.rollingUpdate
        assert: surges != removes || parent.type != 'RollingUpdate'
        message: exactly one of a DaemonSet's maxSurge and maxUnavailable must be 0
        help: "maxUnavailable is 1 by default, so write `maxUnavailable: 0` beside a maxSurge."

  - id: statefulset-service-name
    description: The service of a StatefulSet becomes the subdomain of its pods, so it is a DNS label.
    match: *statefulSet
    operation: create
    at: spec.serviceName
    assert: isLabel(self)
    message: '"${self}" is not a valid serviceName'
    help: Give the name of the headless Service alone, without dots.

  - id: statefulset-retention
    description: The claims of a StatefulSet are retained or deleted.
    match: *statefulSet
    at: spec.persistentVolumeClaimRetentionPolicy.whenDeleted|whenScaled
    assert: self in ['Retain', 'Delete']
    message: '"${self}" is not a retention policy'
    help: Use Retain or Delete.

  - id: claim-template-name
    description: A claim template gives its name to a volume, so that is a DNS label.
    match: *statefulSet
    at: spec.volumeClaimTemplates.*
    assert: isLabel(self.?metadata.?name.orValue(''))
    field: metadata.name
    message: ${path} must be a valid volume name
    help: Use at most 63 lower-case letters, digits and dashes, with no dash at either end.

  - id: selector-immutable
    description: A workload keeps the selector that it was created with.
    match: *apps
    operation: update
    at: spec.selector
    message: a ${object.kind}'s selector cannot change
    help: Restore the selector, or create a ${object.kind} under a new name.
    cases:
      - each: changesIn(self.?matchLabels.orValue({}), oldSelf.?matchLabels.orValue({}))
        assert: "false"
        field: matchLabels[${item}]
      - assert: same(self.?matchExpressions, oldSelf.?matchExpressions)
        field: matchExpressions

  - id: statefulset-immutable
    description: The service, the claim templates and the pod management of a StatefulSet are fixed.
    match: *statefulSet
    operation: update
    field: ${item}
    message: ${path} cannot change in an existing StatefulSet
    help: >-
      Restore it, or delete the StatefulSet with --cascade=orphan and create it again.
      To grow a volume, edit its claim.
    cases:
      - at: spec
        each: "['serviceName', 'podManagementPolicy']"
        assert: self[?item] == oldSelf[?item]
      - requires: {kubernetes: "<1.33.0-0"}
        at: spec
        assert: self.revisionHistoryLimit == oldSelf.revisionHistoryLimit
        field: revisionHistoryLimit
      - at: spec
        assert: size(self.?volumeClaimTemplates.orValue([])) == size(oldSelf.?volumeClaimTemplates.orValue([]))
        field: volumeClaimTemplates
      - at: spec.volumeClaimTemplates.*
        let:
          oldTemplates: oldObject.spec.?volumeClaimTemplates.orValue([])
        when: size(oldTemplates) == size(parent.volumeClaimTemplates)
        each: >-
          ['metadata', 'spec', 'status'].map(section,
            changesIn(self[?section].orValue({}), oldTemplates[key][?section].orValue({}))
              .map(name, section + '.' + name)).flatten()
        assert: "false"
