# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: What holds for a Job but not for a CronJob's template, and what may change in one.
source: kubernetes/kubernetes, pkg/apis/batch/validation/validation.go and pkg/registry/batch/job/strategy.go
match: {apiVersion: batch/v1, kind: Job}

let:
  selectsByHand: object.?spec.?manualSelector.orValue(false)
  # Stands for the uid that the server will choose.
  unknownUid: "'00000000-0000-0000-0000-000000000000'"
  generatedLabels: >-
    merge(
      {'controller-uid': unknownUid, 'batch.kubernetes.io/controller-uid': unknownUid},
      !isLabelValue(object.metadata.?name.orValue('?')) ? {}
      : {'job-name': object.metadata.name, 'batch.kubernetes.io/job-name': object.metadata.name})
  neverStarted: oldObject.spec.suspend && !oldObject.?status.?startTime.hasValue()

defaults:
  - at: spec
    when: "!has(self.parallelism)"
    values: {completions: 1, parallelism: 1}
  - at: spec
    values: {completionMode: NonIndexed, suspend: false, manualSelector: false}
  - at: spec
    field: backoffLimit
    value: "has(self.backoffLimitPerIndex) ? 2147483647 : 6"
  - at: spec
    field: podReplacementPolicy
    value: "has(self.podFailurePolicy) ? 'Failed' : 'TerminatingOrFailed'"
  - at: spec.podFailurePolicy.rules.*.onPodConditions.*
    values: {status: "True"}
  # It is dropped from a new Job only, so an update that has it would change it.
  - {unlessGate: JobManagedBy, operation: create, at: spec, remove: [managedBy]}
  # These are generated once. An update that removes the map around them loses them.
  - at: spec
    operation: create
    when: "!selectsByHand"
    each: generatedLabels.map(label, label)
    field: template.metadata.labels[${item}]
    value: generatedLabels[item]
  - at: spec
    operation: create
    when: "!selectsByHand"
    field: selector.matchLabels[batch.kubernetes.io/controller-uid]
    value: unknownUid

rules:
  - id: job-selector
    description: The server makes a Job's selector, unless manualSelector is true.
    cases:
      - operation: create
        at: spec.selector
        when: "!selectsByHand && isSoundSelector(self)"
        assert: matchesSelector(self, generatedLabels)
        pointAt: key
        message: a Job cannot have a selector of its own without manualSelector
        help: Remove the selector.
      - at: spec
        when: selectsByHand
        assert: has(self.selector)
        field: selector
        message: manualSelector needs a selector
        help: Remove manualSelector, or add a selector that no other Job's pods match.
      - at: spec.manualSelector
        when: oldSelf
        assert: self || 'controller-uid' in parent.template.metadata.?labels.orValue({})
        message: a Job that was created with its own selector cannot give up manualSelector
        help: "Keep `manualSelector: true`."
      - at: spec.selector
        when: selectsByHand && isSoundSelector(self)
        assert: matchesSelector(self, parent.template.metadata.?labels.orValue({}))
        field: $.spec.template.metadata.labels
        message: the template's labels do not match the selector ${self}
        help: Give the template every label that spec.selector asks for.

  - id: job-generated-label
    description: The server labels a Job's pods with its name and uid.
    at: spec.template.metadata.labels.*
    when: >-
      !selectsByHand && key in generatedLabels && (oldObject == null || key.endsWith('job-name'))
    assert: self == generatedLabels[key]
    message: >-
      the label ${key} is set by the server, to the Job's own ${key.endsWith('uid') ? 'uid' : 'name'}
    help: Remove the label.
    fix: [{remove: true}]

  - id: job-labels-immutable
    description: A Job's template keeps the labels that the server gave it.
    operation: update
    at: spec.template.metadata
    when: "!selectsByHand && neverStarted"
    assert: self.?labels[?'controller-uid'] == oldSelf.?labels[?'controller-uid']
    field: labels
    message: this change would remove or replace the labels that the server gave the Job's pods
    help: "Keep the template's labels, if only as `labels: {}`, and leave controller-uid to the server."

  - id: indexed-job-name
    description: The pods of an Indexed Job have the host names NAME-INDEX, which are DNS labels.
    at: metadata.name
    when: object.spec.completionMode == 'Indexed' && object.spec.?completions.orValue(0) > 0
    let:
      hostname: self + '-' + string(object.spec.completions - 1)
    assert: isLabel(hostname) || !isSubdomain(self) || size(self) > 63
    message: the last pod would get the host name "${hostname}", which is not a DNS label
    help: Use a name without dots that leaves room for the index within 63 characters.

  - id: job-immutable
    description: How a Job selects, counts and judges its pods is fixed.
    yieldsTo: kubernetes/job-replaced
    operation: update
    at: spec
    cases:
      - each: "['selector', 'completionMode', 'podFailurePolicy', 'successPolicy', 'backoffLimitPerIndex']"
        assert: same(self[?item], oldSelf[?item])
        field: ${item}
      - when: has(oldSelf.managedBy) || inRange(versions.kubernetes, '>=1.32.0-0')
        assert: self.?managedBy == oldSelf.?managedBy
        field: managedBy
      - unlessGate: JobManagedBy
        requires: {kubernetes: "<1.32.0-0"}
        assert: "!has(self.managedBy)"
        field: managedBy
        message: an update cannot have ${path} without the feature gate JobManagedBy, as the stored Job lacks it
        help: "Remove it, or say that the gate is on: --feature-gate JobManagedBy=true"
    message: ${path} cannot change in an existing Job
    help: Delete the Job and create it again, or give it a new name.

  - id: job-field-dropped
    description: Without its feature gate, the server drops managedBy from a new Job, and refuses each update that has it.
    severity: warning
    at: spec
    assert: "!('managedBy' in removed)"
    field: managedBy
    pointAt: key
    message: ${path} is dropped without the feature gate JobManagedBy, which is on from Kubernetes 1.32
    help: "Do without it, or say that the gate is on: --feature-gate JobManagedBy=true"

  - id: job-completions-immutable
    description: Only an Indexed Job can be resized, and only with an equal parallelism.
    operation: update
    at: spec
    when: self.?completions != oldSelf.?completions
    assert: self.completionMode == 'Indexed' && self.?completions.orValue(self.parallelism) == self.parallelism
    field: completions
    message: completions can change only in an Indexed Job, together with an equal parallelism
    help: Restore it, or delete the Job and create it again.

  - id: job-template-immutable
    description: A Job's template is fixed, but for where the pods of a Job that never started will run.
    operation: update
    assert: "false"
    field: ${item}
    message: ${path} cannot change in an existing Job
    help: Delete the Job and create it again, or give it a new name.
    cases:
      - at: spec.template.metadata
        each: changesIn(self, oldSelf)
        assert: neverStarted && item in ['labels', 'annotations']
      - at: spec.template.spec
        let:
          judgedApart: >-
            ['containers', 'initContainers', 'serviceAccount']
            + (neverStarted ? ['nodeSelector', 'tolerations', 'schedulingGates', 'affinity'] : [])
        each: changesIn(without(self, judgedApart), without(oldSelf, judgedApart))
      - at: spec.template.spec
        when: neverStarted
        each: changesIn(self.?affinity.orValue({}), oldSelf.?affinity.orValue({}))
        assert: item == 'nodeAffinity'
        field: affinity.${item}
      - at: spec.template.spec
        each: "['containers', 'initContainers']"
        assert: self[?item].orValue([]).map(c, c.name) == oldSelf[?item].orValue([]).map(c, c.name)
        message: the ${item} of an existing Job cannot be added to, removed, renamed or reordered
      - at: spec.template.spec.containers|initContainers.*
        each: changesIn(self, oldSelf)
