# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dra
description: ResourceSlices, in which a driver publishes its devices.
source: kubernetes/kubernetes, pkg/apis/resource/validation/validation.go
match: {apiVersion: [resource.k8s.io/v1, resource.k8s.io/v1beta1, resource.k8s.io/v1beta2], kind: ResourceSlice}

defaults:
  - {unlessGate: DRAPartitionableDevices, at: spec, remove: [sharedCounters]}
  - {unlessGate: DRAPartitionableDevices, match: {part: Device}, remove: [consumesCounters, nodeName, nodeSelector, allNodes]}
  - {unlessGate: DRADeviceTaints, match: {part: Device}, remove: [taints]}
  - {unlessGate: DRADeviceBindingConditions, match: {part: Device}, remove: [bindsToNode, bindingConditions, bindingFailureConditions]}
  - {unlessGate: DRAConsumableCapacity, match: {part: Device}, at: capacity.*, remove: [requestPolicy]}

rules:
  - id: slice-pool
    description: A slice names its driver and its pool, and says how many slices the pool has.
    cases:
      - at: spec.driver
        assert: isDriverName(self)
        message: '"${self}" cannot be the name of a driver'
        help: Use at most 63 letters, digits, "-" and ".", as in gpu.example.com.
      - at: spec.pool.name
        assert: size(self) <= 253 && self.split('/').all(part, isSubdomain(part))
        message: '"${self}" cannot be the name of a pool'
        help: Use the node's name, or lower-case DNS names joined by "/".
      - at: spec.pool.resourceSliceCount
        assert: self > 0
        message: ${path} must be above zero
        help: Count this slice too.
      - at: spec.pool.generation
        assert: self >= 0
        message: ${path} cannot be negative
        help: Start at 0.

  - id: slice-nodes
    description: A slice says in one way which nodes can reach its devices.
    help: "Give one of nodeName, nodeSelector and allNodes: true."
    cases:
      - at: spec
        let:
          ways: self.filter(name, name in ['nodeName', 'nodeSelector', 'allNodes'])
        assert: size(ways) == 1 || size(ways) == 0 && self.?perDeviceNodeSelection.orValue(false)
        message: ${path} needs exactly one of nodeName, nodeSelector and allNodes
      - at: spec.allNodes
        assert: self
        message: ${path} can only be true
      - at: spec.nodeName
        assert: isSubdomain(self)
        message: '"${self}" cannot be the name of a Node'
      - at: spec.nodeSelector.nodeSelectorTerms
        assert: size(self) == 1
        message: ${path} must have exactly one term
        help: Make a slice for each term.

  - id: slice-devices
    description: A slice has at most 128 devices, each with a name of its own.
    help: Give each device a different name of at most 63 lower-case letters, digits and "-".
    cases:
      - at: spec.devices
        assert: size(self) <= 128
        message: ${path} has ${size(self)} items, and at most 128 are allowed
        help: Spread them over several slices of one pool.
      - at: spec.devices.*.name
        assert: isLabel(self)
        message: '"${self}" is not a valid name for a device'
      - at: spec.devices.*.name
        unique: self
        message: the name ${self} is already used at ${first}

  - id: device-attribute
    description: A device has at most 32 attributes and capacities, with plain names and one short value each.
    match: {part: Device}
    cases:
      - assert: size(self.?attributes.orValue({})) + size(self.?capacity.orValue({})) <= 32
        message: a device has at most 32 attributes and capacities in all
        help: Publish only what selectors need.
      - at: attributes|capacity.*
        assert: isAttributeName(key)
        pointAt: key
        message: '"${key}" is not a valid name for an attribute or a capacity'
        help: Use at most 32 letters, digits and "_", after an optional domain and "/".
      - at: attributes.*
        assert: size(self.filter(name, name in ['bool', 'int', 'string', 'version'])) == 1
        message: ${path} needs exactly one of bool, int, string and version
        help: "Write it as {string: a100}."
      - at: attributes.*.string|version
        assert: size(bytes(self)) <= 64
        message: ${path} has more than 64 bytes
        help: Shorten it.
      - at: attributes.*.version
        assert: isSemver(self)
        message: '"${self}" is not a semantic version'
        help: Write three numbers without a "v", as in 8.0.0.

  - id: slice-feature-gate
    description: The server drops the fields of a feature whose gate is off, as these are by default in 1.34.
    severity: warning
    assert: "false"
    pointAt: key
    message: ${path} is dropped unless the cluster has the feature gate ${gate}
    help: Turn the gate on in the API server and the scheduler, or remove the field.
    cases:
      - at: spec.perDeviceNodeSelection
        unlessGate: DRAPartitionableDevices
        let: {gate: "'DRAPartitionableDevices'"}
        assert: "!self"
      - match: {part: Device}
        at: allowMultipleAllocations
        unlessGate: DRAConsumableCapacity
        let: {gate: "'DRAConsumableCapacity'"}
        assert: "!self"
      - at: [spec, spec.devices.*, spec.devices.*.capacity.*, spec.devices.*.basic, spec.devices.*.basic.capacity.*]
        each: removed
        let:
          gate: >-
            item == 'taints' ? 'DRADeviceTaints'
            : item == 'requestPolicy' ? 'DRAConsumableCapacity'
            : item.startsWith('bind') ? 'DRADeviceBindingConditions'
            : 'DRAPartitionableDevices'
        field: ${item}

  - id: slice-immutable
    description: A slice stays with its driver, its pool and its node.
    operation: update
    message: ${path} of a ResourceSlice cannot change
    help: Create a slice under another name.
    cases:
      - at: [spec.driver, spec.pool.name]
        assert: self == oldSelf
      - at: spec
        assert: self.?nodeName == oldSelf.?nodeName
        field: nodeName
