# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: jobset
description: What a JobSet does when one of its Jobs fails.
source: kubernetes-sigs/jobset v0.12.0, pkg/webhooks/jobset_webhook.go
match: {part: JobSetSpec}

let:
  jobActions: "['RestartJob', 'RestartJobAndIgnoreMaxRestarts']"

rules:
  - id: failure-rule-name
    description: Each rule of a failure policy has a name of its own, which becomes part of a condition's reason.
    at: failurePolicy.rules.*.name
    cases:
      - assert: self == '' || size(self) <= 128 && self.matches('^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$')
        message: '"${self}" is not a valid name for a failure rule'
        help: Use at most 128 letters, digits and "_", and start with a letter. Dashes are not allowed.
      # The webhook names a rule that has no name after its index.
      - at: failurePolicy.rules.*
        let:
          name: "self.?name.orValue('') != '' ? self.name : 'failurePolicyRule' + string(key)"
        unique: name
        field: name
        message: the name ${name} is already used by the rule at ${first}
        help: Rename one of the rules.

  - id: failure-reason
    description: A failure rule looks for a reason that a Job can fail with.
    at: failurePolicy.rules.*.onJobFailureReasons.*
    let:
      known: "['BackoffLimitExceeded', 'DeadlineExceeded', 'FailedIndexes', 'MaxFailedIndexesExceeded', 'PodFailurePolicy']"
    assert: self in known
    message: a Job does not fail with the reason "${self}"${suggestion(self, known)}
    help: Use one of ${known.join(', ')}.

  # A warning, as the controller's config is seldom among the files.
  - id: feature-gate
    description: Restarts in place, and of single Jobs, are behind feature gates that are off by default.
    severity: warning
    assert: gateIsOn(gate)
    message: ${self} is refused unless JobSet runs with the feature gate ${gate}
    help: If its config turns the gate on, say so with --param jobset.${gate}=true.
    cases:
      - {at: failurePolicy.restartStrategy, when: self == 'InPlaceRestart', let: {gate: "'InPlaceRestart'"}}
      - {at: failurePolicy.rules.*.action, when: self in jobActions, let: {gate: "'RestartJob'"}}

  - id: restart-job-replicas
    description: Restarts of single Jobs are counted in the status, which has room for 1024 of each replicated job.
    at: replicatedJobs.*.replicas
    when: root.?failurePolicy.?rules.orValue([]).exists(rule, rule.action in jobActions)
    assert: self <= 1024
    message: a failure rule restarts single Jobs, so replicas can be at most 1024
    help: Split the replicated job, or use the action RestartJobSet.

  - id: in-place-restart
    description: To restart in place, a Job never gives up by itself, and runs all of its pods at once.
    match: {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, part: JobSetSpec}
    at: replicatedJobs.*.template.spec
    when: root.?failurePolicy.?restartStrategy.orValue('') == 'InPlaceRestart'
    help: Set it so, or use the restart strategy Recreate.
    cases:
      - assert: self.?backoffLimit.orValue(0) == 2147483647
        field: backoffLimit
        message: InPlaceRestart needs a backoffLimit of 2147483647
      - assert: self.?podReplacementPolicy.orValue('') == 'Failed'
        field: podReplacementPolicy
        message: InPlaceRestart needs the podReplacementPolicy Failed
      - assert: has(self.completions) && self.?parallelism == self.?completions
        field: completions
        message: InPlaceRestart needs completions and parallelism, and that they are equal
