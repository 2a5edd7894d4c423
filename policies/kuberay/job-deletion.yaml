# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: What a job deletes when it has finished.
source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/utils/validation.go
match: {part: RayJobSpec}

functions:
  # A CRD's rules forgive a fault that an update leaves untouched. The operator does not.
  isLeftToCrd:
    params: [job, oldJob]
    body: crdHasRules && (oldJob == null || oldJob.?deletionStrategy != job.?deletionStrategy)
  # What sets a deletion rule off, in words. Empty where the condition is malformed.
  triggerOf:
    params: [rule]
    body: >-
      has(rule.condition.jobStatus) == has(rule.condition.jobDeploymentStatus) ? ''
      : has(rule.condition.jobStatus) ? 'jobStatus ' + rule.condition.jobStatus
      : 'jobDeploymentStatus ' + rule.condition.jobDeploymentStatus
  delayOf:
    params: [rule]
    body: rule.condition.?ttlSeconds.orValue(0)

rules:
  - id: gate-deletion-strategy
    description: A deletionStrategy needs the feature gate RayJobDeletionPolicy.
    requires: {kuberay-operator: ">=1.5.0"}
    at: deletionStrategy
    assert: takesDeletionStrategy
    message: deletionStrategy needs the feature gate RayJobDeletionPolicy, which is off
    help: ${gateHelp('RayJobDeletionPolicy')} Otherwise use shutdownAfterJobFinishes.

  - id: deletion-shape
    description: A deletionStrategy has either deletionRules, or both onSuccess and onFailure.
    at: deletionStrategy
    let:
      outcomes: "['onSuccess', 'onFailure'].filter(name, name in self)"
    cases:
      - when: has(self.deletionRules)
        assert: size(outcomes) == 0 || isLeftToCrd(root, oldRoot)
        message: deletionRules cannot be used together with ${outcomes.join(' and ')}
        help: Keep deletionRules, and write each outcome as a rule with the jobStatus SUCCEEDED or FAILED.
      - when: has(self.deletionRules) && size(outcomes) == 0
        assert: size(self.deletionRules) > 0
        field: deletionRules
        message: deletionRules is empty
        help: Add a rule, or remove deletionStrategy.
      - when: "!has(self.deletionRules)"
        assert: size(outcomes) == 2 || isLeftToCrd(root, oldRoot)
        message: deletionStrategy needs either deletionRules, or both onSuccess and onFailure
        help: Add deletionRules, or remove deletionStrategy.

  - id: deletion-legacy-deprecated
    description: onSuccess and onFailure are announced for removal.
    source: ray-project/kuberay v1.7.0, ray-operator/apis/ray/v1/rayjob_types.go
    severity: warning
    at: deletionStrategy
    assert: has(self.deletionRules) || !has(self.onSuccess) || !has(self.onFailure)
    message: onSuccess and onFailure are deprecated
    help: Write them as deletionRules with the jobStatus SUCCEEDED and FAILED, without shutdownAfterJobFinishes.

  - id: deletion-legacy-policy
    description: onSuccess and onFailure each say what to delete.
    requires: {kuberay-operator: ">=1.5.0"}
    at: deletionStrategy.onSuccess|onFailure
    assert: has(self.policy)
    field: policy
    message: ${key} has no policy
    help: Set policy to DeleteWorkers, DeleteCluster, DeleteSelf or DeleteNone.

  - id: deletion-legacy-none-shutdown
    description: A job cannot both shut its cluster down and delete nothing.
    requires: {kuberay-operator: ">=1.5.0"}
    at: deletionStrategy.onSuccess|onFailure.policy
    when: shutsDown(root)
    assert: self != 'DeleteNone'
    message: the policy DeleteNone contradicts shutdownAfterJobFinishes
    help: Choose another policy, or remove shutdownAfterJobFinishes.

  - id: deletion-selector
    description: A job may not delete from a cluster that it only borrows.
    requires: {kuberay-operator: ">=1.5.0"}
    at: [deletionStrategy.onSuccess|onFailure.policy, deletionStrategy.deletionRules.*.policy]
    when: selectsCluster
    assert: "!(self in ['DeleteCluster', 'DeleteWorkers'])"
    message: a job with a clusterSelector cannot use the policy ${self}
    help: Use DeleteSelf or DeleteNone.

  - id: deletion-workers-autoscaling
    description: The autoscaler cannot work with the suspended groups that DeleteWorkers leaves.
    requires: {kuberay-operator: ">=1.5.0"}
    at: [deletionStrategy.onSuccess|onFailure.policy, deletionStrategy.deletionRules.*.policy]
    when: "!selectsCluster && has(root.rayClusterSpec) && autoscales(root.rayClusterSpec)"
    assert: self != 'DeleteWorkers'
    message: the policy DeleteWorkers cannot be used on a cluster that autoscales
    help: Use DeleteCluster, or DeleteNone and let the autoscaler remove the idle workers.

  - id: deletion-rules-shutdown
    description: Deletion rules take the place of shutdownAfterJobFinishes.
    requires: {kuberay-operator: ">=1.5.0"}
    at: deletionStrategy.deletionRules
    when: size(self) > 0
    assert: "!shutsDown(root)"
    message: deletionRules cannot be used together with shutdownAfterJobFinishes
    help: Remove shutdownAfterJobFinishes, and add DeleteCluster rules for the same effect.

  - id: deletion-condition
    description: A deletion rule is set off by exactly one status.
    at: deletionStrategy.deletionRules.*.condition
    assert: has(self.jobStatus) != has(self.jobDeploymentStatus) || isLeftToCrd(root, oldRoot)
    message: >-
      the condition has ${has(self.jobStatus) ? 'both jobStatus and' : 'neither jobStatus nor'} jobDeploymentStatus
    help: Set exactly one of the two. To react to both, write two rules.

  - id: deletion-ttl-negative
    description: A deletion rule's delay is zero or more.
    at: deletionStrategy.deletionRules.*.condition.ttlSeconds
    assert: self >= 0
    message: ttlSeconds is ${self}, but cannot be negative
    help: Use 0 to delete at once.

  - id: deletion-duplicate
    description: A policy has one rule for each status.
    requires: {kuberay-operator: ">=1.5.0"}
    at: deletionStrategy.deletionRules.*
    when: triggerOf(self) != ''
    unique: self.policy + ' on ' + triggerOf(self)
    message: ${self.policy} on ${triggerOf(self)} is already the rule at ${first}
    help: Remove one of the two, even if their ttlSeconds differ.

  - id: deletion-ttl-order
    description: For one status, the workers go no later than the cluster, and the cluster no later than the job.
    requires: {kuberay-operator: ">=1.5.0"}
    at: deletionStrategy.deletionRules.*
    let:
      mustComeFirst: >-
        {'DeleteCluster': ['DeleteWorkers'], 'DeleteSelf': ['DeleteWorkers', 'DeleteCluster']}[?self.policy].orValue([])
      tooLate: >-
        root.deletionStrategy.deletionRules.filter(other,
        other.policy in mustComeFirst && triggerOf(other) == triggerOf(self) && delayOf(other) > delayOf(self))
    when: triggerOf(self) != '' && delayOf(self) >= 0
    assert: size(tooLate) == 0
    field: condition.ttlSeconds
    message: >-
      on ${triggerOf(self)}, ${self.policy} comes after ${delayOf(self)} seconds,
      which is before ${tooLate[0].policy} (${delayOf(tooLate[0])})
    help: Choose ttlSeconds so that DeleteWorkers <= DeleteCluster <= DeleteSelf.
