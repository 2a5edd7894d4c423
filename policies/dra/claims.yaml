# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dra
description: ResourceClaims and their templates.
source: kubernetes/kubernetes, pkg/apis/resource/validation/validation.go
match: {part: ResourceClaimSpec}
whereIncomplete: warn

defaults:
  - match: {part: DeviceRequest}
    values: {allocationMode: ExactCount}
  - match: {part: DeviceRequest}
    when: self.allocationMode == 'ExactCount'
    values: {count: 1}
  - match: {part: DeviceRequest}
    at: tolerations.*
    values: {operator: Equal}
  - match: {part: DeviceRequest}
    unlessGate: DRAConsumableCapacity
    remove: [capacity]

rules:
  - id: request-name
    description: A request, and each alternative within it, has a name of its own.
    help: Give each a different name of at most 63 lower-case letters, digits and "-".
    cases:
      - at: [devices.requests.*.name, devices.requests.*.firstAvailable.*.name]
        assert: isLabel(self)
        message: '"${self}" is not a valid name for a request'
      - at: devices.requests.*.name
        unique: self
        message: the name ${self} is already used at ${first}
      - at: devices.requests.*.firstAvailable.*
        when: has(self.name)
        assert: namesOf(parent.firstAvailable).indexOf(self.name) == key
        field: name
        message: the name ${self.name} is already used in this request

  - id: request-kind
    description: A request asks for exactly one thing, or for the first available of several.
    at: devices.requests.*
    cases:
      - when: object.apiVersion != 'resource.k8s.io/v1beta1'
        assert: has(self.exactly) != has(self.firstAvailable)
        message: ${path} needs either exactly or firstAvailable
        help: Put deviceClassName, selectors and count under exactly. Only v1beta1 had them on the request itself.
      - when: object.apiVersion == 'resource.k8s.io/v1beta1'
        assert: has(dyn(self).deviceClassName) != has(self.firstAvailable)
        message: ${path} needs either deviceClassName or firstAvailable
        help: In v1beta1, deviceClassName, selectors and count stand on the request itself. Later versions have exactly.
      - when: object.apiVersion == 'resource.k8s.io/v1beta1' && has(self.firstAvailable) && !has(dyn(self).deviceClassName)
        each: "['selectors', 'allocationMode', 'count', 'adminAccess', 'tolerations']"
        assert: "!(item in self)"
        field: ${item}
        message: ${path} cannot stand beside firstAvailable
        help: Move it into the alternatives.

  - id: class-name
    description: A request names a DeviceClass.
    match: {part: DeviceRequest}
    at: deviceClassName
    assert: isSubdomain(self)
    message: '"${self}" cannot be the name of a DeviceClass'
    help: Use lower-case letters, digits, "-" and ".", as in gpu.example.com.

  - id: allocation-mode
    description: A request is for a number of devices, or for all.
    match: {part: DeviceRequest}
    at: allocationMode
    assert: self in ['ExactCount', 'All']
    message: '"${self}" is not an allocation mode${suggestion(self, ["ExactCount", "All"])}'
    help: Use ExactCount or All.

  - id: count
    description: A count is positive, and goes only with ExactCount.
    match: {part: DeviceRequest}
    at: count
    cases:
      - when: parent.?allocationMode.orValue('') == 'All'
        assert: self == 0
        message: ${path} cannot be set when allocationMode is All
        help: Remove count, or use the mode ExactCount.
      - when: parent.?allocationMode.orValue('ExactCount') == 'ExactCount'
        assert: self >= 0
        message: ${path} is ${self}, but must be at least 1
        help: Give the number of devices, or use the mode All.

  - id: too-many-devices
    description: One claim is allocated at most 32 devices.
    severity: warning
    at: devices.requests
    let:
      total: self.map(request, request.?exactly.?count.or(dyn(request).?count).orValue(1)).map(count, math.least(count, 1000000)).sum()
    assert: total <= 32 || size(self) > 32
    message: this claim asks for ${total} devices and will never be allocated, as a claim gets at most 32
    help: Split it into several claims.

  - id: admin-access
    description: Administrative access needs a Namespace that is labelled for it.
    operation: create
    at: [devices.requests.*.exactly.adminAccess, devices.requests.*.adminAccess]
    when: self
    let:
      home: lookup('', 'Namespace', '', ownNamespace)
    help: "Label the Namespace with resource.kubernetes.io/admin-access: \"true\", or remove adminAccess."
    cases:
      - assert: >-
          !home.hasValue()
          || home.value().metadata.?labels[?'resource.kubernetes.io/admin-access'].orValue('') == 'true'
        message: the Namespace ${ownNamespace} does not allow adminAccess
      - severity: warning
        assert: home.hasValue()
        message: adminAccess is refused unless the Namespace ${ownNamespace} is labelled for it

  - id: toleration
    description: A toleration has a label's syntax, and Exists takes no value.
    match: {part: DeviceRequest}
    help: Copy the key and the value from the device's taint.
    cases:
      - at: tolerations.*.key
        assert: isQualifiedName(self)
        message: '"${self}" is not a valid taint key'
      - at: tolerations.*.value
        when: parent.?operator.orValue('Equal') == 'Equal'
        assert: isLabelValue(self)
        message: '"${self}" is not a valid taint value'
      - at: tolerations.*.value
        assert: parent.?operator.orValue('Equal') != 'Exists'
        message: ${path} cannot be set when operator is Exists
        help: Remove the value, or use the operator Equal.

  - id: constraint-attribute
    description: A constraint names an attribute with its domain.
    help: Write domain/name, as in gpu.example.com/numaNode. The name has at most 32 letters, digits and "_".
    cases:
      - at: devices.constraints.*
        assert: has(self.matchAttribute) || has(self.distinctAttribute)
        field: matchAttribute
        message: ${path} is required
      - at: devices.constraints.*.matchAttribute|distinctAttribute
        when: key == 'matchAttribute' || !has(parent.matchAttribute)
        assert: self.contains('/') && isAttributeName(self)
        message: '"${self}" is not the full name of an attribute'

  - id: request-reference
    description: A constraint or configuration applies to requests of its own claim, each named once.
    at: devices.constraints|config.*.requests.*
    let:
      requests: root.devices.?requests.orValue([]).filter(request, has(request.name))
      known: >-
        namesOf(requests) + requests.map(request,
          namesOf(request.?firstAvailable.orValue([])).map(name, request.name + '/' + name)).flatten()
    help: Write request or request/alternative. Without requests, it applies to all.
    cases:
      - assert: self in known
        message: this claim has no request "${self}"${suggestion(self, known)}
      - assert: parent.requests.indexOf(self) == key
        message: the request ${self} is already listed

  - id: list-size
    description: The lists of claims and classes are bounded.
    let: {most: "32"}
    assert: size(self) <= most
    message: ${path} has ${size(self)} items, and at most ${most} are allowed
    help: Merge some of them, or split the object.
    cases:
      - at: [devices.requests|constraints|config, devices.constraints|config.*.requests]
      - at: devices.requests.*.firstAvailable
        let: {most: "8"}
      - match: {part: DeviceRequest}
        at: selectors
      - match: {apiVersion: &served [resource.k8s.io/v1, resource.k8s.io/v1beta1, resource.k8s.io/v1beta2], kind: DeviceClass}
        at: spec.selectors|config

  - id: template-metadata
    description: A template gives its claims only labels and annotations.
    match: {apiVersion: *served, kind: ResourceClaimTemplate}
    at: spec.metadata.*
    assert: key in ['labels', 'annotations']
    pointAt: key
    message: ${key} cannot be set in the metadata of a template's claims
    help: Remove it. Each claim is named after its pod.
    fix: [{remove: true}]

  - id: claim-feature-gate
    description: The server drops what asks for a share of a device, as its gate is off by default in 1.34.
    severity: warning
    match: {part: DeviceRequest}
    each: removed
    assert: "false"
    field: ${item}
    pointAt: key
    message: ${path} is dropped unless the cluster has the feature gate DRAConsumableCapacity
    help: Turn the gate on in the API server and the scheduler, or remove the field.

  - id: claim-immutable
    description: The spec of a claim or a template is fixed at creation.
    operation: update
    when: oldObject.apiVersion == object.apiVersion
    each: changedFields(self, oldSelf)
    assert: "false"
    field: ${item}
    message: ${path} of a ${object.kind} cannot change
    help: Create a ${object.kind} under another name, and point the pods at that.
    cases:
      - at: devices
      - match: {apiVersion: *served, kind: ResourceClaimTemplate}
        at: spec.metadata
