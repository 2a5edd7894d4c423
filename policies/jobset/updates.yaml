# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: jobset
description: What may change in a JobSet.
source: kubernetes-sigs/jobset v0.12.0, pkg/webhooks/jobset_webhook.go and config/components/crd/bases
match: {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet}

let:
  # Kueue suspends a JobSet until it is admitted, whatever the manifest says.
  mayBeSuspended: >-
    [object, oldObject].exists(state, state.?spec.?suspend.orValue(false) == true)
    || oldObject != null && !has(oldObject.status) && 'kueue.x-k8s.io/queue-name' in oldObject.metadata.?labels.orValue({})

functions:
  namesInOrder:
    params: [spec]
    body: jobsOf(spec).map(job, job.name)
  # A cluster's copy has the names that the webhook gave.
  withNames:
    params: [policy]
    body: >-
      merge(policy, {'rules': policy.?rules.orValue([]).transformList(index, rule,
        merge({'name': 'failurePolicyRule' + string(index)}, rule))})
  # Without the mode that a default gives, which follows from the other fields.
  modeOf:
    params: [job]
    body: job.?completionMode.orValue('Indexed')

rules:
  - id: jobs-immutable
    description: The replicated jobs are fixed at creation, but for where a suspended JobSet's pods may run.
    operation: update
    let:
      free: "[]"
    each: changedFields(self, oldSelf).filter(name, !(name in free))
    assert: "false"
    field: ${item}
    message: ${path} of a JobSet cannot change
    help: Create the JobSet under another name, or delete it first.
    cases:
      - at: spec
        each: "namesInOrder(self) == namesInOrder(oldSelf) ? [] : ['replicatedJobs']"
        message: replicated jobs cannot be added, removed, renamed or reordered
      - at: spec.replicatedJobs.*
        let: {free: "['template']"}
      - at: spec.replicatedJobs.*.template
        let: {free: "['spec']"}
      - at: spec.replicatedJobs.*.template.spec
        let:
          free: >-
            ['template'] + (modeOf(self) == modeOf(oldSelf) ? ['completionMode'] : [])
            + (modeOf(self) == 'Indexed' && gateIsOn('ElasticJobSet') ? ['parallelism', 'completions'] : [])
      - at: spec.replicatedJobs.*.template.spec.template
        each: >-
          changedFields(self.?metadata.orValue({}), oldSelf.?metadata.orValue({}))
            .filter(name, !(mayBeSuspended && name in ['labels', 'annotations']))
        field: metadata.${item}
      - at: spec.replicatedJobs.*.template.spec.template.spec
        let:
          # The containers have a case of their own, which points at the field.
          sameContainers: self.?containers.orValue([]).map(c, c.name) == oldSelf.?containers.orValue([]).map(c, c.name)
          free: >-
            ['serviceAccount'] + (sameContainers ? ['containers'] : [])
            + (mayBeSuspended ? ['nodeSelector', 'tolerations', 'schedulingGates'] : [])
      - at: spec.replicatedJobs.*.template.spec.template.spec.containers.*
        # The pull policy's default follows the image.
        let: {free: "self.?image == oldSelf.?image ? [] : ['imagePullPolicy']"}

  - id: elastic-size
    description: An elastic Job keeps as many completions as it runs pods, and at least one.
    operation: update
    at: spec.replicatedJobs.*.template.spec
    when: >-
      (self.?parallelism != oldSelf.?parallelism || self.?completions != oldSelf.?completions)
      && modeOf(self) == 'Indexed' && gateIsOn('ElasticJobSet')
    let:
      sizes: "[?self.?parallelism, ?self.?completions]"
    field: completions
    cases:
      - assert: size(sizes.distinct()) <= 1 && sizes.all(amount, amount >= 1)
        message: to resize a Job, parallelism and completions must be equal, and at least 1
        help: Set both to the new number of pods.
      - assert: >-
          !oldObject.?status.?conditions.orValue([]).exists(condition,
            condition.?type.orValue('') in ['Completed', 'Failed'] && condition.?status.orValue('') == 'True')
        message: a JobSet that has ended cannot be resized
        help: Create the JobSet under another name, or delete it first.

  - id: policy-immutable
    description: The policies, network and controller of a JobSet are fixed at creation.
    yieldsTo: crd
    operation: update
    at: spec
    # The CRD compares a field only where both have it. Kueue sets managedBy by itself.
    each: >-
      ['network', 'successPolicy', 'failurePolicy', 'startupPolicy', 'volumeClaimPolicies'].filter(name, name in self && name in oldSelf)
      + (has(self.managedBy) || oldSelf.?managedBy.orValue('') != 'kueue.x-k8s.io/multikueue' ? ['managedBy'] : [])
    assert: "same(self[?item], oldSelf[?item]) || item == 'failurePolicy' && same(withNames(self[item]), withNames(oldSelf[item]))"
    field: ${item}
    message: ${path} of a JobSet cannot change
    help: Create the JobSet under another name, or delete it first.
