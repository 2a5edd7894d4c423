# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: The spec of a RayJob, which is also the jobTemplate of a RayCronJob.
source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/utils/validation.go
match: {part: RayJobSpec}

functions:
  modeOf:
    params: [job]
    body: job.?submissionMode.orValue('K8sJobMode')

rules:
  - id: job-cluster-required
    description: A job runs on a cluster of its own or on an existing one.
    requires: {kuberay-operator: ">=1.1.0"}
    help: Describe a new cluster in rayClusterSpec, or name an existing one under ray.io/cluster in clusterSelector.
    cases:
      - assert: has(self.rayClusterSpec) || selectsCluster
        field: rayClusterSpec
        message: the job has neither a rayClusterSpec nor a clusterSelector, and so no cluster to run on
      - match: {apiVersion: ray.io/*, kind: RayJob}
        assert: has(self.spec)
        field: spec
        message: the RayJob has no spec, and so no cluster to run on

  - id: job-suspend-needs-shutdown
    description: Suspending a job deletes its cluster, so the job must be one that shuts it down.
    requires: {kuberay-operator: ">=1.1.0"}
    at: suspend
    when: self && !selectsCluster
    assert: shutsDown(root)
    message: a job can be suspended only if shutdownAfterJobFinishes is true
    help: Set shutdownAfterJobFinishes to true, or remove suspend.

  - id: job-ttl-negative
    description: The time for which a finished job's cluster is kept is zero or more.
    requires: {kuberay-operator: ">=1.4.0"}
    at: ttlSecondsAfterFinished
    assert: self >= 0
    message: ttlSecondsAfterFinished is ${self}, but cannot be negative
    help: To keep the cluster for ever, remove it and set shutdownAfterJobFinishes to false.

  - id: job-ttl-needs-shutdown
    description: ttlSecondsAfterFinished delays the shutdown, so there must be one.
    requires: {kuberay-operator: ">=1.4.0"}
    at: ttlSecondsAfterFinished
    when: self > 0
    assert: shutsDown(root)
    message: ttlSecondsAfterFinished can be set only if shutdownAfterJobFinishes is true
    help: >-
      ${root.?deletionStrategy.?deletionRules.hasValue()
      ? 'Remove it, and set ttlSeconds in the conditions of the deletion rules.'
      : 'Set shutdownAfterJobFinishes to true, or remove ttlSecondsAfterFinished.'}

  - id: job-active-deadline
    description: A job's deadline is at least one second.
    requires: {kuberay-operator: ">=1.1.0"}
    at: activeDeadlineSeconds
    assert: self > 0
    message: activeDeadlineSeconds is ${self}, but must be at least 1
    help: Remove the field for a job without a deadline.

  - id: job-pre-running-deadline
    description: The deadline for a job to start is at least one second.
    at: preRunningDeadlineSeconds
    assert: self > 0
    message: preRunningDeadlineSeconds is ${self}, but must be at least 1
    help: Remove the field for a job that may take any time to start.

  - id: job-backoff-negative
    description: The number of retries is zero or more.
    requires: {kuberay-operator: ">=1.2.0"}
    at: backoffLimit
    assert: self >= 0
    message: backoffLimit is ${self}, but cannot be negative
    help: Give the number of retries, or 0 for none.

  - id: job-runtime-env-yaml
    description: The runtime environment is a YAML mapping.
    requires: {kuberay-operator: ">=1.1.0"}
    at: runtimeEnvYAML
    let:
      parsed: parseYaml(self)
    assert: parsed.hasValue() && (parsed.value() == null || type(parsed.value()) == map)
    message: "runtimeEnvYAML ${parsed.hasValue() ? 'does not hold a mapping' : 'is not valid YAML'}"
    help: Write it as a mapping with keys such as pip, env_vars and working_dir, indented with spaces.

  - id: job-entrypoint
    description: A job that the operator submits needs a command.
    severity: warning
    match: {apiVersion: ray.io/v1, part: RayJobSpec}
    let:
      submitterHasCommand: size(self.?submitterPodTemplate.?spec.?containers[?0].?command.orValue([])) > 0
    when: modeOf(self) != 'InteractiveMode' && !submitterHasCommand
    assert: self.?entrypoint.orValue('').trim() != ''
    field: entrypoint
    message: the job has no entrypoint, so there is nothing to run
    help: Set entrypoint to the job's command, or submissionMode to InteractiveMode to submit it yourself.

  - id: job-submission-mode
    description: The operator knows four ways to submit a job, but stores any text.
    source: ray-project/kuberay v1.7.0, ray-operator/apis/ray/v1/rayjob_types.go
    severity: warning
    requires: {kuberay-operator: ">=1.3.0"}
    at: submissionMode
    let:
      modes: "['K8sJobMode', 'HTTPMode', 'InteractiveMode', 'SidecarMode']"
    assert: self in modes
    message: KubeRay has no submission mode "${self}"
    help: Use one of ${modes.join(', ')}.

  - id: job-cluster-edit-ignored
    description: A job's cluster is made once, when the job starts.
    source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/rayjob_controller.go
    severity: warning
    match: {apiVersion: ray.io/*, kind: RayJob}
    operation: update
    at: spec.rayClusterSpec
    let:
      suspended: object.spec.?suspend.orValue(false) || oldObject.spec.?suspend.orValue(false)
    when: object.apiVersion == oldObject.apiVersion && !suspended
    assert: same(self, oldSelf)
    message: a change to rayClusterSpec does not reach the cluster of a job that has started
    help: Delete the RayJob and create it again, or give it a new name.

  - id: selector-cluster-name
    description: A clusterSelector finds its cluster by name.
    requires: {kuberay-operator: ">=1.5.0"}
    at: clusterSelector
    when: selectsCluster
    assert: self[?'ray.io/cluster'].orValue('') != ''
    message: clusterSelector does not name a cluster under the key ray.io/cluster
    help: Set ray.io/cluster to the name of a RayCluster in the same namespace. Other keys select nothing.

  - id: selector-suspend
    description: Suspending a job deletes its cluster, so it needs a cluster of its own.
    requires: {kuberay-operator: ">=1.1.0"}
    at: suspend
    when: selectsCluster
    assert: "!self"
    message: a job with a clusterSelector cannot be suspended
    help: Remove suspend, or replace clusterSelector with a rayClusterSpec.

  - id: selector-sidecar
    description: A sidecar cannot be added to the head of an existing cluster.
    requires: {kuberay-operator: ">=1.5.0"}
    at: submissionMode
    when: selectsCluster
    assert: self != 'SidecarMode'
    message: a job with a clusterSelector cannot use SidecarMode
    help: Use K8sJobMode or HTTPMode, or replace clusterSelector with a rayClusterSpec.

  - id: selector-backoff
    description: Each retry gets a new cluster, so it needs a rayClusterSpec.
    requires: {kuberay-operator: ">=1.6.0"}
    at: backoffLimit
    when: selectsCluster && modeOf(root) != 'InteractiveMode'
    assert: self <= 0
    message: backoffLimit is ${self}, but a job with a clusterSelector cannot be retried
    help: Remove backoffLimit, or replace clusterSelector with a rayClusterSpec.

  - id: interactive-backoff
    description: The operator cannot retry a job that a user submits.
    requires: {kuberay-operator: ">=1.4.0"}
    at: backoffLimit
    when: modeOf(root) == 'InteractiveMode'
    assert: self <= 0
    message: backoffLimit is ${self}, but a job in InteractiveMode cannot be retried
    help: Remove backoffLimit, or use another submissionMode.

  - id: sidecar-submitter-template
    description: In SidecarMode there is no submitter pod to describe.
    requires: {kuberay-operator: ">=1.5.0"}
    at: submitterPodTemplate
    assert: modeOf(root) != 'SidecarMode'
    message: submitterPodTemplate cannot be set in SidecarMode
    help: Remove it, or use K8sJobMode.

  - id: sidecar-submitter-config
    description: In SidecarMode there is no submitter Job to configure.
    requires: {kuberay-operator: ">=1.5.0"}
    at: submitterConfig
    assert: modeOf(root) != 'SidecarMode'
    message: submitterConfig cannot be set in SidecarMode
    help: Remove it, or use K8sJobMode.

  - id: sidecar-restart-policy
    description: In SidecarMode the submitter is a container of the head pod, and may not restart.
    requires: {kuberay-operator: ">=1.5.0"}
    at: rayClusterSpec.headGroupSpec.template.spec.restartPolicy
    # Under autoscaler v2, v2-restart-policy asks for the same.
    when: modeOf(root) == 'SidecarMode' && !runsAutoscalerV2(root.rayClusterSpec)
    assert: neverRestarts(self)
    message: the head's restartPolicy is ${self}, but SidecarMode allows only Never
    help: Set it to Never, or remove it.
