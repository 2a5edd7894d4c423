# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo
description: Fields that the Dynamo release in use does not have yet, or requires.
source: ai-dynamo/dynamo, the history of deploy/operator/config/crd/bases and the API references of 1.0.2 to 1.7.0
match: {part: DynamoComponent}

rules:
  # The release's own CRDs refuse it. With newer ones it is stored, and the operator ignores it.
  - id: field-too-new
    description: An operator cannot act on a field that a later release added.
    requires: {dynamo-platform: ">=1.0.0 <1.6.0"}
    # Each case gives `earliest`, before which no release has the field. The schema's defaults count as not written.
    let:
      defaults: "{'targetContainerName': 'main', 'startupPolicy': 'Immediate', 'deletionPolicy': 'Delete'}"
    # Where the whole apiVersion is too new, version-served says so.
    when: operatorVersion != '' && !(v1beta1 && operatorIs('<1.2.0') && object.kind != 'DynamoGraphDeploymentRequest')
    each: earliest.filter(name, name in self && self[?name] != defaults[?name])
    assert: "!operatorIs('<' + earliest[item] + '-0')"
    field: ${item}
    pointAt: key
    message: operator ${operatorVersion} does not have ${item} yet
    help: Upgrade the operator and its CRDs first, or remove the field. No release before ${earliest[item]} has it.
    cases:
      - match: {apiVersion: nvidia.com/*, kind: DynamoGraphDeployment}
        at: spec
        let:
          earliest: >-
            {'annotations': '1.0.2', 'labels': '1.0.2', 'topologyConstraint': '1.0.2', 'experimental': '1.2.0',
            'priorityClassName': '1.2.1', 'providerOverride': '1.5.0'}
      - match: {apiVersion: nvidia.com/*, kind: DynamoGraphDeployment}
        at: spec.experimental.kvTransferPolicy
        let:
          earliest: "{'clusterTopologyName': '1.2.1'}"
      - let:
          earliest: >-
            {'topologyConstraint': '1.0.2', 'gpuMemoryService': '1.0.2', 'failover': '1.0.2', 'minAvailable': '1.3.0',
            'runtimeVersionOverride': '1.4.0', 'providerOverride': '1.5.0', 'roles': '1.5.0', 'lpx': '1.6.0'}
      - at: experimental
        let:
          earliest: "{'grove': '1.5.0'}"
      - at: gpuMemoryService
        let:
          earliest: "{'extraClientContainers': '1.2.0', 'extraClientPods': '1.2.0'}"
      - at: [checkpoint, experimental.checkpoint]
        let:
          earliest: >-
            {'job': '1.2.0', 'targetContainerName': '1.2.0', 'startupPolicy': '1.2.1', 'deletionPolicy': '1.2.1'}
      - at: experimental.checkpoint
        let:
          earliest: "{'enabled': '1.2.1'}"
      - match: &request {apiVersion: nvidia.com/*, kind: DynamoGraphDeploymentRequest}
        at: spec
        let:
          earliest: "{'runtimeVersionOverride': '1.4.0'}"
      - match: *request
        at: spec.hardware|overrides|features
        let:
          earliest: "{'interconnect': '1.0.2', 'rdma': '1.0.2', 'trustRemoteCode': '1.4.0', 'kvRouter': '1.5.0'}"

  - id: checkpoint-enabled
    description: From 1.3 on, a v1beta1 checkpoint says whether it is enabled.
    at: experimental.checkpoint
    when: v1beta1 && operatorIs('>=1.3.0 <=1.7.0')
    assert: has(self.enabled)
    field: enabled
    message: operator ${operatorVersion} requires ${path}
    help: "Add `enabled: true`."
