# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: The Ray autoscaler, and the fields that depend on its version.
source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/utils/validation.go
match: {part: RayClusterSpec}

functions:
  # Only these two literal values count: not "True", and not a valueFrom.
  turnsV2On:
    params: [variable]
    body: variable.name == 'RAY_enable_autoscaler_v2' && variable.?value.orValue('') in ['1', 'true']
  asksForV2:
    params: [cluster]
    body: cluster.?autoscalerOptions.?version.orValue('') == 'v2' || headEnv(cluster).exists(e, turnsV2On(e))

rules:
  - id: v2-env-without-autoscaling
    description: The variable that selects autoscaler v2 needs autoscaling to be on.
    requires: {kuberay-operator: ">=1.5.0"}
    at: headGroupSpec.template.spec.containers[0].env.*
    when: turnsV2On(self)
    assert: autoscales(root)
    field: name
    message: the head turns on RAY_enable_autoscaler_v2, but the cluster does not autoscale
    help: Set enableInTreeAutoscaling to true, or remove the variable.

  - id: v2-field-and-env
    description: The autoscaler's version is chosen in one place.
    requires: {kuberay-operator: ">=1.4.0"}
    at: headGroupSpec.template.spec.containers[0].env.*
    when: self.name == 'RAY_enable_autoscaler_v2' && autoscales(root)
    assert: "!root.?autoscalerOptions.?version.hasValue()"
    field: name
    message: the head cannot set RAY_enable_autoscaler_v2 when autoscalerOptions.version is set
    help: Remove the variable, and keep autoscalerOptions.version.

  - id: v2-restart-policy
    description: Autoscaler v2 replaces pods, so they may not restart in place.
    requires: {kuberay-operator: ">=1.4.0"}
    at: [headGroupSpec.template.spec.restartPolicy, workerGroupSpecs.*.template.spec.restartPolicy]
    when: runsAutoscalerV2(root)
    assert: neverRestarts(self)
    message: restartPolicy is ${self}, but autoscaler v2 allows only Never
    help: Set it to Never, or remove it.

  - id: v1-restart-policy
    description: The operator warns of workers that restart in place under autoscaler v1.
    source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/raycluster_controller.go
    severity: warning
    at: workerGroupSpecs.*.template.spec.restartPolicy
    when: autoscales(root) && root.?autoscalerOptions.?version.orValue('') == 'v1'
    assert: neverRestarts(self)
    message: restartPolicy is ${self}, but under autoscaler v1 a worker should not restart in place
    help: Set it to Never.

  - id: suspend-with-autoscaling
    description: The autoscaler cannot work with a suspended worker group.
    requires: {kuberay-operator: ">=1.3.0"}
    at: workerGroupSpecs.*.suspend
    when: self
    assert: "!autoscales(root)"
    message: worker group "${parent.?groupName.orValue('')}" cannot be suspended while the cluster autoscales
    help: Set the group's replicas, minReplicas and maxReplicas to 0 instead, or turn autoscaling off.

  - id: gate-worker-suspend
    description: Suspending a worker group needs the feature gate RayJobDeletionPolicy.
    requires: {kuberay-operator: ">=1.3.0"}
    at: workerGroupSpecs.*.suspend
    when: self && !autoscales(root)
    assert: takesDeletionStrategy
    message: suspending a worker group needs the feature gate RayJobDeletionPolicy, which is off
    help: ${gateHelp('RayJobDeletionPolicy')} Otherwise scale the group to 0.

  - id: autoscaler-idle-negative
    description: The autoscaler's idle timeout is zero or more.
    requires: {kuberay-operator: ">=1.6.0"}
    at: autoscalerOptions.idleTimeoutSeconds
    assert: self >= 0
    message: idleTimeoutSeconds is ${self}, but cannot be negative
    help: Give the seconds for which an idle worker is kept, or remove the field.

  - id: autoscaler-reserved-env
    description: The operator passes the autoscaler its start command in a variable.
    requires: {kuberay-operator: ">=1.7.0"}
    at: autoscalerOptions.env.*
    assert: self.name != 'KUBERAY_GEN_AUTOSCALER_START_CMD'
    field: name
    message: the operator sets KUBERAY_GEN_AUTOSCALER_START_CMD itself
    help: Remove the variable. To start the autoscaler differently, use autoscalerOptions.command and args.

  - id: worker-idle-negative
    description: A worker group's idle timeout is zero or more.
    requires: {kuberay-operator: ">=1.6.0"}
    at: workerGroupSpecs.*.idleTimeoutSeconds
    assert: self >= 0
    message: idleTimeoutSeconds is ${self}, but cannot be negative
    help: Give the seconds for which an idle worker is kept, or remove the field.

  - id: worker-idle-needs-v2
    description: Only autoscaler v2 has an idle timeout for each worker group.
    requires: {kuberay-operator: ">=1.6.0"}
    at: workerGroupSpecs.*.idleTimeoutSeconds
    assert: asksForV2(root)
    message: a worker group's idleTimeoutSeconds needs autoscaler v2
    help: Set autoscalerOptions.version to v2, or use autoscalerOptions.idleTimeoutSeconds for all groups.

  - id: priority-needs-v2
    description: Only autoscaler v2 knows the priority of a worker group.
    requires: {kuberay-operator: ">=1.7.0"}
    at: workerGroupSpecs.*.priority
    when: self != 0
    assert: asksForV2(root)
    message: a worker group's priority needs autoscaler v2
    help: Set autoscalerOptions.version to v2, or remove the priority.

  - id: priority-ray-version
    description: Worker groups have priorities from Ray 2.56.
    requires: {kuberay-operator: ">=1.7.0"}
    at: workerGroupSpecs.*.priority
    when: self != 0
    assert: rayIsAtLeast(root, 56)
    message: a worker group's priority needs Ray 2.56.0 or later, but ${describeRayVersion(root)}
    help: Run such a Ray and give its number in rayVersion, or remove the priority. The image's tag is not read.
