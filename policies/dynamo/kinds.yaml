# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo
description: The kinds of the NVIDIA Dynamo operator, and the pods that they embed.
source: ai-dynamo/dynamo, deploy/operator/api
component: dynamo-platform
aliases: [dynamo, dynamo-operator]

kinds:
  - apiVersion: nvidia.com/v1alpha1
    kind: DynamoGraphDeployment
    exhaustiveFor: &releases {dynamo-platform: ">=1.0.0 <=1.7.0"}
    schema: builtin:dynamo/v1alpha1.yaml#/$defs/DynamoGraphDeployment
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoGraphDeployment
    exhaustiveFor: *releases
    schema: builtin:dynamo/v1beta1.yaml#/$defs/DynamoGraphDeployment
  - apiVersion: nvidia.com/v1alpha1
    kind: DynamoComponentDeployment
    exhaustiveFor: *releases
    schema: builtin:dynamo/v1alpha1.yaml#/$defs/DynamoComponentDeployment
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoComponentDeployment
    exhaustiveFor: *releases
    schema: builtin:dynamo/v1beta1.yaml#/$defs/DynamoComponentDeployment
  - apiVersion: nvidia.com/v1alpha1
    kind: DynamoGraphDeploymentRequest
    exhaustiveFor: {dynamo-platform: ">=1.0.0 <=1.3.0"}
    schema: builtin:dynamo/v1alpha1.yaml#/$defs/DynamoGraphDeploymentRequest
  - apiVersion: nvidia.com/v1beta1
    kind: DynamoGraphDeploymentRequest
    exhaustiveFor: {dynamo-platform: ">=1.0.0 <=1.3.0"}
    schema: builtin:dynamo/v1beta1.yaml#/$defs/DynamoGraphDeploymentRequest
  - apiVersion: nvidia.com/v1alpha1
    kind: DynamoModel
    exhaustiveFor: *releases
    schema: builtin:dynamo/v1alpha1.yaml#/$defs/DynamoModel

parts:
  # A service (v1alpha1) or component (v1beta1) of a graph, or the spec of a standalone one.
  DynamoComponent:
    - {apiVersion: nvidia.com/v1alpha1, kind: DynamoGraphDeployment, at: spec.services.*}
    - {apiVersion: nvidia.com/v1beta1, kind: DynamoGraphDeployment, at: spec.components.*}
    - {apiVersion: nvidia.com/*, kind: DynamoComponentDeployment, at: spec}

  # The operator lays all of the following over pods of its own making.
  PodTemplate:
    - part: DynamoComponent
      at:
        - podTemplate
        - roles.*.podTemplate
        - checkpoint.job.podTemplate
        - experimental.checkpoint.job.podTemplate
      incomplete: true
  PodSpec:
    - {part: DynamoComponent, at: extraPodSpec, incomplete: true}
  Container:
    - {part: DynamoComponent, at: extraPodSpec.mainContainer, incomplete: true}
  Probe:
    - {part: DynamoComponent, at: livenessProbe|readinessProbe, incomplete: true}
  JobSpec:
    - apiVersion: nvidia.com/v1beta1
      kind: DynamoGraphDeploymentRequest
      at: spec.overrides.profilingJob
      incomplete: true

  # What is written there reaches the pod, so a fault is an error. But failover remakes the main container.
  DynamoComponentWithOwnPod:
    - {part: DynamoCrdComponent, when: "!isOn(failoverOf(self))"}
  KeptPodSpec:
    - {part: DynamoComponentWithOwnPod, at: [podTemplate.spec, extraPodSpec], let: &merged {isMerged: "true"}}
  KeptContainer:
    - {part: DynamoComponentWithOwnPod, at: extraPodSpec.mainContainer, let: *merged}

  # In v1beta1 the operator passes a container's resources on untouched, unless the GPUs turn into a claim.
  # They are reached a second time, as complete, and the error that is found on this way stands for the warning.
  DynamoComponentWithOwnResources:
    - {apiVersion: nvidia.com/v1beta1, part: DynamoComponent, when: "!self.?experimental.?gpuMemoryService.hasValue()"}
  ResourceRequirements:
    - {part: DynamoComponentWithOwnResources, at: podTemplate.spec.containers|initContainers.*.resources}
    - {part: DynamoServiceWithoutResources, at: extraPodSpec.mainContainer.resources}
  DynamoServiceWithoutResources:
    - {apiVersion: nvidia.com/v1alpha1, part: DynamoComponent, when: "!has(self.resources) && !has(self.gpuMemoryService)"}

defaults:
  - match: {part: DynamoComponent, kind: DynamoGraphDeployment}
    values: {replicas: 1}
  # The operator supplies this name, and rules on containers count on one.
  - match: {part: DynamoComponent}
    at: extraPodSpec.mainContainer
    values: {name: main}
  # In v1beta1 these are on by being there: the server drops v1alpha1's switch.
  - match: {part: DynamoComponent, apiVersion: nvidia.com/v1beta1}
    at: [scalingAdapter, experimental.gpuMemoryService|failover]
    remove: [enabled]

rules:
  - id: api-version
    description: Each kind is served in certain versions only, and no other can be checked.
    severity: warning
    match:
      apiVersion: nvidia.com/*
      kind: [DynamoGraphDeployment, DynamoComponentDeployment, DynamoGraphDeploymentRequest, DynamoModel]
    at: apiVersion
    let:
      known: knownKinds[?object.kind].orValue([]).filter(version, version.startsWith(self.split('/')[0] + '/'))
    assert: size(known) == 0 || self in known
    message: ${object.kind} is not known as ${self}, so its fields are not checked
    help: Use ${known.join(' or ')}. If your operator is newer than this check, give its CRDs to --policy.
