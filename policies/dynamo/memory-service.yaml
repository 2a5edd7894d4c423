# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo
description: The GPU memory service (GMS), and failover, which builds on it.
source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/shared_v1beta1.go
match: {part: DynamoWebhookComponent}

# v1beta1 keeps both under `experimental`, and v1alpha1 on the service itself.
rules:
  - id: gms-type
    description: Only workers hold model weights.
    at: [experimental.gpuMemoryService, gpuMemoryService]
    when: isOn(memoryServiceOf(root))
    assert: isWorker(root)
    message: "${path}: Forbidden: GPU memory service is only supported for worker, prefill, or decode components"
    help: Remove gpuMemoryService, or give the component one of these types.

  - id: gms-gpu
    description: The GPU memory service needs whole GPUs to serve.
    at: [experimental.gpuMemoryService, gpuMemoryService]
    when: isOn(memoryServiceOf(root)) && !hasRoleTemplates(root)
    let:
      gpus: gpuCountOf(root)
      limit: "v1alpha1 ? 'resources.limits.gpu' : 'podTemplate.spec.containers[main].resources.limits.nvidia.com/gpu'"
    assert: gpus >= 1.0 && gpus == math.floor(gpus)
    message: "${path}: Forbidden: GPU memory service requires ${limit} >= 1"
    help: Ask for a whole number of GPUs, one at least.

  - id: gms-inter-pod-backend
    description: Only vLLM can use a GPU memory service in another pod.
    source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/dynamographdeployment.go
    at: [experimental.gpuMemoryService.mode, gpuMemoryService.mode]
    when: isGraph && isInterPod(memoryServiceOf(root))
    assert: backend == 'vllm'
    message: '${path}: Invalid value: "${self}": the inter-pod GMS layout is currently supported only for vLLM'
    help: Set spec.backendFramework to vllm, or leave the mode at its default.

  - id: gms-clients
    description: Further clients of the GPU memory service are containers of the same pod.
    match: {part: DynamoCrdComponent}
    cases:
      - at: [experimental.gpuMemoryService.extraClientContainers, gpuMemoryService.extraClientContainers]
        assert: self == [] || parent.?mode.orValue('IntraPod').lowerAscii() == 'intrapod'
        message: "extraClientContainers is only supported with mode=${v1alpha1 ? 'intraPod' : 'IntraPod'}"
        help: Remove the list, or leave the mode at its default.
      - at: [experimental.gpuMemoryService.extraClientPods, gpuMemoryService.extraClientPods]
        assert: self == []
        message: extraClientPods is reserved for inter-pod GMS and is not implemented yet
        help: Remove the list.
      - match: {part: DynamoWebhookComponent}
        requires: {dynamo-platform: ">=1.4.0"}
        at: [experimental.gpuMemoryService.extraClientContainers.*, gpuMemoryService.extraClientContainers.*]
        when: layoutOf(memoryServiceOf(root)) == 'IntraPod'
        assert: self in containerNamesOf(root)
        message: '${path}: Invalid value: "${self}": does not name a container in podTemplate.spec.containers'
        help: The pod has ${containerNamesOf(root).join(', ')}. Operators refuse this from 1.4 on.

  - id: failover-needs-gms
    description: A shadow engine takes over the weights that the GPU memory service holds.
    at: [experimental.failover, failover]
    when: isOn(failoverOf(root))
    assert: isOn(memoryServiceOf(root))
    message: '${path}: Forbidden: gpuMemoryService is required when failover mode is "${layoutOf(failoverOf(root))}"'
    help: Turn gpuMemoryService on, in the same mode.

  - id: failover-mode
    description: Failover and the GPU memory service share one layout.
    at: [experimental.failover, failover]
    let:
      layout: layoutOf(failoverOf(root))
      serviceLayout: layoutOf(memoryServiceOf(root))
    when: layout != 'Off' && serviceLayout != 'Off'
    assert: layout == serviceLayout
    field: mode
    message: '${path}: Invalid value: "${layout}": must match gpuMemoryService.mode "${serviceLayout}"'
    help: Give both the same mode.

  - id: failover-shadows
    description: Failover within a pod has exactly one shadow.
    source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/shared_v1alpha1.go
    at: failover.numShadows
    when: layoutOf(failoverOf(root)) == 'IntraPod'
    assert: self == 1
    message: >-
      ${path}: Invalid value: ${self}:
      is invalid for mode="intraPod": intraPod uses a fixed 1 primary + 1 shadow sidecar
    help: Leave numShadows out, or use the mode interPod.

  - id: failover-discovery
    description: Engines that share a pod must be discovered one by one.
    source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/dynamographdeployment.go
    match: {part: DynamoWebhookGraph}
    when: components.exists(component, layoutOf(failoverOf(component)) == 'IntraPod')
    let:
      mode: annotationOf(object, 'nvidia.com/dynamo-kube-discovery-mode').orValue('')
    assert: mode == 'container'
    field: metadata.annotations[nvidia.com/dynamo-kube-discovery-mode]
    message: '${path}: Invalid value: "${mode}": must be "container" when intra-pod failover is configured'
    help: "Annotate the graph with nvidia.com/dynamo-kube-discovery-mode: container."

  - id: inter-pod-immutable
    description: The inter-pod layout is fixed at creation. Within a pod, both features may come and go.
    match: {part: DynamoUpdatedComponent}
    let:
      prefix: "v1alpha1 ? '' : 'experimental.'"
    help: Restore it as it was, or delete and recreate the ${object.kind}.
    cases:
      - assert: isInterPod(memoryServiceOf(self)) == isInterPod(memoryServiceOf(before))
        field: ${prefix + 'gpuMemoryService.mode'}
        message: "${path}: Invalid value: the inter-pod GMS layout cannot be toggled after creation"
      - assert: isInterPod(failoverOf(self)) == isInterPod(failoverOf(before))
        field: ${prefix + 'failover'}
        message: "${path}: Invalid value: inter-pod GMS failover cannot be toggled after creation"
      - when: isInterPod(failoverOf(self)) && isInterPod(failoverOf(before))
        let:
          shadows: failoverOf(self).?numShadows.orValue(1)
        assert: shadows == failoverOf(before).?numShadows.orValue(1)
        field: ${prefix + 'failover.numShadows'}
        message: "${path}: Invalid value: ${shadows}: is immutable for inter-pod GMS failover"
