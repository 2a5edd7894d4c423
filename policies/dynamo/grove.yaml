# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo
description: What follows from Grove, which runs a graph's pods unless the graph opts out.
source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/dynamographdeployment.go
match: {part: DynamoWebhookComponent, kind: DynamoGraphDeployment}

functions:
  forcesScalingGroup:
    params: [component]
    body: component.?experimental.?grove.?forceScalingGroup.orValue(false)

rules:
  - id: name-length
    description: Grove names pods after the graph and the component, and has 45 bytes for both.
    let:
      graphLength: size(bytes(graphName))
      nameLength: size(bytes(componentName))
      # On several nodes the name counts twice: for the scaling group, and for the clique <name>-ldr.
      ownLength: "isMultinode(self) ? 2 * nameLength + size('-ldr') : nameLength"
      # From 1.2 on the operator shortens the graph's name. Where its version is not stated, the image's stands for it.
      isShortened: >-
        secondValidator || inRange(operatorVersion == '' ? runtimeVersionOf(self) : operatorVersion, '>=1.2.0-0')
    assert: length <= 45
    cases:
      - when: "!isShortened && !optsOutOfGrove"
        let:
          length: graphLength + ownLength
          sum: >-
            isMultinode(self)
            ? 'For multinode services, the combined length of DGD name + service name + service name '
              + "with role suffix (e.g., '" + componentName.lowerAscii() + "-ldr')"
            : 'The combined length of DGD name + service name'
        pointAt: key
        message: >-
          ${path}: combined resource name length ${length} exceeds 45-character limit required for pod naming.
          Consider shortening the DynamoGraphDeployment name '${graphName}' (length ${graphLength})
          or service name '${componentName}' (length ${nameLength}). ${sum} must not exceed 45 characters
        help: >-
          Shorten either name. From 1.2 on, operators shorten a long graph name themselves, and may accept this:
          state yours with --component dynamo=VERSION.
      - when: isShortened && underGrove
        let:
          # A GPU memory service in pods of its own has the longer cliques <name>-gms-<rank>.
          interPodLength: 2 * nameLength + size('-gms-' + string(nodeCountOf(self) - 1))
          # The operator shortens the graph's name as far as it must, but not below 8.
          length: >-
            math.least(graphLength, 8)
            + (isInterPod(memoryServiceOf(self)) ? interPodLength : ownLength)
        field: "${v1beta1 ? 'name' : ''}"
        message: >-
          ${path}: Invalid value: "${componentName}":
          combined resource name length ${length} exceeds the 45-character pod-name limit
        help: Shorten the component's name. With multinode or an inter-pod GPU memory service it counts twice.

  - id: needs-grove
    description: Some fields work only in a graph that runs on Grove.
    assert: underGrove
    message: "${path}: Forbidden: requires the Grove pathway"
    help: >-
      Remove the field, or let the graph run on Grove: without the annotations
      nvidia.com/enable-grove: "false" and nvidia.com/workload-provider: component.
    cases:
      - match: {part: DynamoWebhookGraph}
        at: [spec.priorityClassName, spec.experimental.kvTransferPolicy.clusterTopologyName]
        when: self != ''
      - at: [experimental.gpuMemoryService.mode, gpuMemoryService.mode]
        when: isInterPod(memoryServiceOf(root))
      - match: {part: DynamoWebhookComponent}
        at: [minAvailable, experimental.grove.forceScalingGroup]
        when: self != false
        message: "${path}: Forbidden: is currently supported only for Grove-backed DynamoGraphDeployment components"
        help: Remove the field. A standalone component never runs on Grove, nor does a graph that opts out of it.

  - id: provider-override
    description: A provider override amends what Grove makes of a graph, so a standalone component has none.
    source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/shared_v1beta1.go
    match: {part: DynamoWebhookComponent}
    at: [providerOverride, roles.*.providerOverride]
    assert: isGraph
    message: >-
      ${path}: Forbidden:
      provider overrides are supported only for components embedded in a DynamoGraphDeployment
    help: Remove it, or run the component as part of a graph.

  - id: scaling-group-immutable
    description: A component cannot move into or out of a Grove scaling group.
    source: ai-dynamo/dynamo, deploy/operator/internal/webhook/validation/shared_v1beta1.go
    match: {part: DynamoUpdatedComponent, apiVersion: nvidia.com/v1beta1}
    assert: forcesScalingGroup(self) == forcesScalingGroup(before)
    field: experimental.grove.forceScalingGroup
    message: "${path}: Invalid value: ${forcesScalingGroup(self)}: cannot be toggled after creation"
    help: Restore ${forcesScalingGroup(before)}, or delete and recreate the ${object.kind}.
