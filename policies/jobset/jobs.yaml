# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: jobset
description: The replicated jobs of a JobSet, and the fields that refer to them.
source: kubernetes-sigs/jobset v0.12.0, pkg/webhooks/jobset_webhook.go
match: {part: JobSetSpec}

rules:
  - id: job-reference
    description: Policies and the coordinator name replicated jobs of their own JobSet.
    at:
      - successPolicy.targetReplicatedJobs.*
      - failurePolicy.rules.*.targetReplicatedJobs.*
      - coordinator.replicatedJob
    let:
      known: byField(jobsOf(root), 'name')
    assert: self in known
    message: there is no replicated job "${self}"${suggestion(self, known)}
    help: Use the name of an entry of replicatedJobs.

  - id: depends-on
    description: A replicated job can only wait for those that stand before it.
    at: replicatedJobs.*
    let:
      earlier: parent.replicatedJobs.slice(0, key).map(job, job.name)
    each: self.?dependsOn.orValue([]).transformList(index, other, index)
    assert: self.dependsOn[item].name in earlier
    field: dependsOn[${item}].name
    message: >-
      ${self.name} depends on "${self.dependsOn[item].name}", which is not a replicated job before
      it${suggestion(self.dependsOn[item].name, earlier)}
    help: List each replicated job after those that it depends on.

  - id: depends-on-or-order
    description: The order of starting comes from dependsOn or from startupPolicy.
    yieldsTo: crd
    at: startupPolicy.startupPolicyOrder
    assert: self != 'InOrder' || !jobsOf(root).exists(job, has(job.dependsOn))
    message: the startup order InOrder cannot be combined with dependsOn
    help: Remove startupPolicy, which dependsOn replaces.

  - id: pod-count
    description: The number of a replicated job's pods fits in 32 bits.
    at: replicatedJobs.*
    assert: self.replicas * self.template.?spec.?parallelism.orValue(1) <= 2147483647
    field: replicas
    message: replicas times parallelism is more than 2147483647
    help: Lower one of them.

  - id: coordinator
    description: The coordinator is a pod that exists, in an Indexed Job.
    at: coordinator
    let:
      target: byField(jobsOf(root), 'name')[?self.replicatedJob]
      replicas: target.?replicas.orValue(1)
      completions: target.?template.?spec.?completions
      isIndexed: target.?template.?spec.?completionMode.orValue('Indexed') == 'Indexed'
    help: Indexes count from 0.
    cases:
      - when: target.hasValue()
        assert: self.?jobIndex.orValue(0) >= 0 && self.?jobIndex.orValue(0) < replicas
        field: jobIndex
        message: ${self.replicatedJob} has ${replicas} Jobs, so none has the index ${self.?jobIndex.orValue(0)}
      - when: target.hasValue() && object.kind == 'JobSet'
        assert: isIndexed && completions.hasValue()
        field: replicatedJob
        message: the coordinator's Job must be Indexed and give its completions
        help: Set completions in the template of ${self.replicatedJob}, and leave completionMode out.
      - when: completions.hasValue() && object.kind == 'JobSet'
        assert: self.?podIndex.orValue(0) >= 0 && self.?podIndex.orValue(0) < completions.value()
        field: podIndex
        message: a Job of ${self.replicatedJob} has ${completions.value()} pods, so none has the index ${self.?podIndex.orValue(0)}
