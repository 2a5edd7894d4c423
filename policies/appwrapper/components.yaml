# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: appwrapper
description: The objects that an AppWrapper holds, and their pods.
source: project-codeflare/appwrapper b47a99e (after v1.2.1), internal/webhook and pkg/utils
match: &wrapper {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper}

kinds:
  - {<<: *wrapper, schema: "builtin:appwrapper/app-wrapper.yaml#/$defs/AppWrapper"}

parts:
  WrappedObject:
    - {<<: *wrapper, at: spec.components.*.template, let: {wrappedKind: "self.?kind.orValue('')"}}
  WrappedPod:
    - {part: WrappedObject, when: "self.?kind.orValue('') == 'Pod'"}
    - {part: WrappedObject, at: spec.template, when: "self.?spec.?containers.hasValue()"}
    - part: WrappedObject
      at:
        - spec.replicatedJobs.*.template.spec.template
        - spec.pytorchReplicaSpecs.*.template
        - spec.leaderWorkerTemplate.leaderTemplate|workerTemplate
        - spec.headGroupSpec.template
        - spec.workerGroupSpecs.*.template
        - spec.rayClusterSpec.headGroupSpec.template
        - spec.rayClusterSpec.workerGroupSpecs.*.template

  # No schema or default of the wrapped kind applies here, so its pods are incomplete. But what they hold is passed on.
  KeptPodSpec:
    - part: WrappedPod
      at: spec
      when: wrappedKind in ['Pod', 'Job', 'Deployment', 'JobSet', 'LeaderWorkerSet', 'PyTorchJob', 'RayCluster', 'RayJob']
  PodTemplate:
    - {part: WrappedPod, incomplete: true}
  ResourceRequirements:
    - {part: WrappedPod, at: spec.containers|initContainers.*.resources}

rules:
  - id: component
    description: A component is an object in the wrapper's namespace, and no wrapper itself.
    match: {part: WrappedObject}
    cases:
      - each: "['apiVersion', 'kind']"
        assert: item in self
        field: ${item}
        message: the wrapped object has no ${item}
        help: Write the whole manifest under template.
      - at: kind
        assert: self != 'AppWrapper'
        message: an AppWrapper cannot hold another
        help: List its components in this one.
      - at: metadata.namespace
        assert: self == '' || self == object.metadata.?namespace.orValue(self)
        message: an AppWrapper in ${object.metadata.namespace} cannot create an object in ${self}
        help: Remove the namespace.

  - id: mount-volume
    description: Nothing adds a volume to the pods of these kinds.
    match: {part: WrappedPod}
    at: spec.containers|initContainers.*.volumeMounts.*.name
    when: wrappedKind in ['Pod', 'Job', 'Deployment', 'PyTorchJob']
    assert: self in byField(root.spec.?volumes.orValue([]), 'name')
    message: the pod has no volume named "${self}"
    help: Add it to the volumes of the pod, or remove this entry.

  - id: immutable
    description: What an AppWrapper holds is fixed at creation.
    operation: update
    at: spec
    assert: same(self.components.map(each, each.template), oldSelf.components.map(each, each.template))
    field: components
    message: the components of an AppWrapper cannot change
    help: Create the AppWrapper under another name, or delete it first.
