# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo
description: The two API versions of graphs and components, and what one has that the other lacks.
source: ai-dynamo/dynamo, deploy/operator/api
match:
  apiVersion: nvidia.com/v1alpha1
  kind: [DynamoGraphDeployment, DynamoComponentDeployment]

let:
  # The releases for which the schemas of graphs and components are exhaustive.
  fieldsAreKnown: operatorIs('>=1.0.0 <=1.7.0')
  inV1beta1: >-
    {
      'envs': 'env, in the spec of a graph or in the main container',
      'pvcs': 'PersistentVolumeClaims of your own',
      'serviceName': 'name',
      'componentType': 'type',
      'subComponentType': 'type',
      'extraPodSpec': 'podTemplate.spec',
      'extraPodMetadata': 'podTemplate.metadata',
      'resources': "the main container's resources",
      'envFromSecret': "the main container's envFrom",
      'livenessProbe': "the main container's livenessProbe",
      'readinessProbe': "the main container's readinessProbe",
      'volumeMounts': "the main container's volumeMounts, or compilationCache",
      'sharedMemory': 'sharedMemorySize',
      'gpuMemoryService': 'experimental.gpuMemoryService',
      'failover': 'experimental.failover',
      'checkpoint': 'experimental.checkpoint',
      'ingress': 'an Ingress of your own'
    }
  inV1alpha1: >-
    {
      'type': 'componentType',
      'podTemplate': 'extraPodSpec and extraPodMetadata',
      'sharedMemorySize': 'sharedMemory.size',
      'compilationCache': 'volumeMounts with useAsCompilationCache',
      'experimental': 'gpuMemoryService, failover and checkpoint on the service itself'
    }

rules:
  - id: version-served
    description: Graphs and components have a v1beta1 from operator 1.2 on.
    match:
      apiVersion: nvidia.com/v1beta1
      kind: [DynamoGraphDeployment, DynamoComponentDeployment]
    at: apiVersion
    assert: "!operatorIs('<1.2.0')"
    message: operator ${operatorVersion} does not serve ${object.kind} in ${self}
    help: Upgrade the operator to 1.2 or later, or write the object in nvidia.com/v1alpha1.

  - id: version-deprecated
    description: Recent operators warn of every v1alpha1 graph and component.
    severity: warning
    at: apiVersion
    assert: "!operatorIs('>=1.5.0')"
    message: ${self} ${object.kind} is deprecated; use nvidia.com/v1beta1 ${object.kind}
    help: It still works. To see it in v1beta1, ask the cluster for the stored object in that version.

  - id: other-version-field
    description: A field of the other API version is refused by kubectl, or dropped without a word.
    severity: warning
    when: "!fieldsAreKnown"
    each: self
    assert: "!(item in replacements)"
    field: ${item}
    pointAt: key
    message: ${path} is not a field of ${object.apiVersion}
    help: Use ${replacements[item]}.
    cases:
      - &ofGraph
        match: {apiVersion: nvidia.com/v1beta1, kind: DynamoGraphDeployment}
        at: spec
        let: {replacements: inV1beta1}
      - &ofComponent
        match: {part: DynamoComponent}
        let: {replacements: "v1beta1 ? inV1beta1 : inV1alpha1"}
      - &ofFeature
        match: {part: DynamoComponent, apiVersion: nvidia.com/v1beta1}
        at: [scalingAdapter, experimental.gpuMemoryService|failover]
        each: removed
        assert: item != 'enabled'
        help: Here ${key} is on by being there. Remove enabled to have it on, or all of ${key} to have it off.
      - {<<: *ofGraph, when: fieldsAreKnown, severity: error}
      - {<<: *ofComponent, when: fieldsAreKnown, severity: error}
      - {<<: *ofFeature, when: fieldsAreKnown, severity: error}
