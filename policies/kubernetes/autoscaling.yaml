# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: HorizontalPodAutoscalers.
source: kubernetes/kubernetes, pkg/apis/autoscaling/validation/validation.go
match: {apiVersion: [autoscaling/v1, autoscaling/v2], kind: HorizontalPodAutoscaler}

defaults:
  - at: spec
    values: {minReplicas: 1}
  - match: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}
    at: spec
    values:
      metrics:
        - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
  - at: spec.behavior
    values: {scaleUp: {}, scaleDown: {}}
  - at: spec.behavior.scaleUp
    values:
      stabilizationWindowSeconds: 0
      selectPolicy: Max
      policies:
        - {type: Pods, value: 4, periodSeconds: 15}
        - {type: Percent, value: 100, periodSeconds: 15}
  - at: spec.behavior.scaleDown
    values:
      selectPolicy: Max
      policies:
        - {type: Percent, value: 100, periodSeconds: 15}

rules:
  - id: hpa-replicas
    description: An autoscaler keeps at least one replica, and its maximum is not below its minimum.
    cases:
      - at: spec.minReplicas
        assert: self >= 0
        message: ${path} is ${self}, but must be at least 1
      - at: spec.minReplicas
        unlessGate: HPAScaleToZero
        assert: self != 0 || oldObject != null && oldObject.spec.minReplicas == 0
        message: ${path} is ${self}, but must be at least 1
        help: Raise it. Scaling to zero needs the feature gate HPAScaleToZero.
      - at: spec.minReplicas
        assert: self != 0 || dyn(parent).?metrics.orValue([]).exists(metric, metric.?type.orValue('') in ['Object', 'External'])
        message: ${path} is 0, but must be at least 1
        help: Raise it. Scaling to zero needs an Object or External metric, and the feature gate HPAScaleToZero.
      - at: spec.maxReplicas
        assert: self >= math.greatest(parent.minReplicas, 1)
        message: ${path} is ${self}, but must be at least ${math.greatest(parent.minReplicas, 1)}
        help: Raise maxReplicas, or lower minReplicas.

  - id: hpa-reference
    description: An autoscaler refers to objects and metrics in a way that the server can look up.
    cases:
      - at: spec.scaleTargetRef
        requires: {kubernetes: ">=1.34.0-0"}
        let:
          written: self.?apiVersion.orValue('')
          isUnchanged: oldObject != null && without(oldObject.spec.scaleTargetRef, ['name']) == without(self, ['name'])
        assert: >-
          isUnchanged || (self.?kind.orValue('') == 'ReplicationController'
          ? size(written.split('/')) <= 2 : written.matches('^[^/]+/[^/]*$'))
        field: apiVersion
        message: ${path} must give the group and version of the target
        help: Write apps/v1 for a Deployment or StatefulSet.
      - at: spec.metrics.*.object.describedObject.apiVersion
        assert: size(self.split('/')) <= 2
        message: '"${self}" is not of the form version or group/version'
        help: Copy the apiVersion of the object.
      - at:
          - spec.scaleTargetRef.kind|name
          - spec.metrics.*.object.describedObject.kind|name
          - spec.metrics.*.object|pods|external.metric.name
        assert: isPathSegment(self)
        message: '"${self}" is not valid as ${path}'
        help: Give the bare name, without "/" or "%".

  - id: hpa-metric-type
    description: A metric fills the one block that its type names.
    at: spec.metrics.*
    let:
      blocks: >-
        {'Resource': 'resource', 'ContainerResource': 'containerResource', 'Pods': 'pods', 'Object': 'object', 'External': 'external'}
    cases:
      - assert: self.type in blocks
        field: type
        message: '"${self.type}" is not a type of metric'
        help: Use Resource, ContainerResource, Pods, Object or External.
      - when: self.type in blocks
        assert: blocks[self.type] in self
        field: ${blocks[self.type]}
        message: ${path} is required when type is ${self.type}
        help: Fill it in, or correct the type.
      - when: self.type in blocks && blocks[self.type] in self
        each: self.filter(name, name != 'type')
        assert: item == blocks[self.type] || !blocks.exists(name, block, block == item)
        field: ${item}
        message: ${path} cannot be set when type is ${self.type}
        help: Make it a metric of its own.

  - id: hpa-container-metric
    description: A container metric names a container and one of its resources.
    cases:
      - at: spec.metrics.*.containerResource.container
        assert: isLabel(self)
        message: '"${self}" cannot be the name of a container'
        help: Use the name from the pod template.
      - at: spec.metrics.*.containerResource.name
        assert: isContainerResource(self)
        message: '"${self}" is not a resource of a container'
        help: Use cpu or memory.

  - id: hpa-target
    description: A metric's target has the one value that suits the metric, above zero.
    cases:
      - at: spec.metrics.*.resource|containerResource|pods|object|external.target.type
        assert: self in ['Utilization', 'Value', 'AverageValue']
        message: '"${self}" is not a type of target'
        help: Use Utilization, Value or AverageValue.
      - at: spec.metrics.*.resource|containerResource.target
        assert: has(self.averageUtilization) != has(self.averageValue)
        message: ${path} needs exactly one of averageUtilization and averageValue
        help: Give a percentage of the request, or an amount for each pod.
      - at: spec.metrics.*.external.target
        assert: has(self.value) != has(self.averageValue)
        message: ${path} needs exactly one of value and averageValue
        help: Give the total, or the amount for each pod.
      - at: spec.metrics.*.object.target
        assert: has(self.value) || has(self.averageValue)
        message: ${path} needs value or averageValue
        help: Give the total, or the amount for each pod.
      - at: spec.metrics.*.pods.target
        assert: has(self.averageValue)
        message: ${path} needs averageValue
        help: Give the amount for each pod.
      - at:
          - spec.metrics.*.resource|containerResource|pods|object|external.target.value|averageValue|averageUtilization
          - spec.targetCPUUtilizationPercentage
        assert: sign(quantity(string(self))) > 0
        message: ${path} must be above zero
        help: Give the level that the autoscaler should hold.

  - id: hpa-behavior
    description: Scaling policies have known types, and periods that the controller can remember.
    help: Correct the value.
    cases:
      - at: spec.behavior.scaleUp|scaleDown.stabilizationWindowSeconds
        assert: self >= 0 && self <= 3600
        message: ${path} is ${self}, but must be from 0 to 3600
      - at: spec.behavior.scaleUp|scaleDown.selectPolicy
        assert: self in ['Max', 'Min', 'Disabled']
        message: ${path} must be Max, Min or Disabled
      - at: spec.behavior.scaleUp|scaleDown.policies
        assert: size(self) > 0
        message: ${path} cannot be empty
        help: List a policy, or remove the field to get the default ones.
      - at: spec.behavior.scaleUp|scaleDown.policies.*.type
        assert: self in ['Pods', 'Percent']
        message: ${path} must be Pods or Percent
      - at: spec.behavior.scaleUp|scaleDown.policies.*.value
        assert: self > 0
        message: ${path} must be above zero
      - at: spec.behavior.scaleUp|scaleDown.policies.*.periodSeconds
        assert: self >= 1 && self <= 1800
        message: ${path} is ${self}, but must be from 1 to 1800
