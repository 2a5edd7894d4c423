# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The names, images, ports and restart policies of containers.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [Container, KeptContainer]}
whereIncomplete: warn

functions:
  hostPortOf:
    params: [port]
    body: >-
      port.?hostPort.orValue(0) == 0 ? null
      : [port.?protocol.orValue('TCP'), port.?hostIP.orValue(''), string(port.hostPort)].join('/')

rules:
  - id: container-name
    description: A container's name is a DNS label.
    at: name
    when: "!isMerged"
    assert: self == '' || isLabel(self)
    message: '"${self}" is not a valid container name'
    help: Use at most 63 lower-case letters, digits and dashes, with no dash at either end.

  - id: container-name-unique
    description: The containers and init containers of a pod all have different names.
    match: {part: [PodSpec, KeptPodSpec]}
    at: [containers.*.name, initContainers.*.name]
    unique: "self == '' ? null : self"
    message: the container name "${self}" is already used by ${first}
    help: Rename one of the containers.

  - id: container-image
    description: Every container names an image.
    match: {part: Container}
    whereIncomplete: skip
    assert: self.?image.orValue('') != ''
    field: image
    message: ${path} is required
    help: Name the image that the container runs.

  - id: container-port-number
    description: A port number lies between 1 and 65535.
    at: ports.*.containerPort|hostPort
    assert: self >= 0 && self <= 65535
    message: ${path} is ${self}, but a port lies between 1 and 65535
    help: Use the port that the container listens on.

  - id: container-port-name
    description: The name of a container's port is an IANA service name.
    at: ports.*.name
    assert: self == '' || isPortName(self)
    message: '"${self}" is not a valid port name'
    help: >-
      Use at most 15 lower-case letters, digits and single dashes, with at least one letter
      and no dash at either end.

  - id: container-port-name-unique
    description: The ports of one container have different names.
    at: ports.*.name
    unique: "self == '' ? null : self"
    message: the port name "${self}" is already used by ${first}
    help: Rename one of the ports.

  - id: container-port-repeated
    description: The server takes a port that is listed twice, but server-side apply does not.
    severity: warning
    yieldsTo: kubernetes/repeated-key
    at: ports.*
    when: size(parent.ports) > 1
    unique: "[self.?containerPort.orValue(0), self.?protocol.orValue('TCP'), hostPortOf(self)]"
    field: containerPort
    message: this port repeats ${first}
    help: Remove one of the two entries.

  - id: host-port-unique
    description: Containers that run together cannot bind the same port of the node.
    at: ports.*.hostPort
    unique: hostPortOf(parent)
    message: host port ${self} is already taken by ${first}
    help: Give each a different hostPort, protocol or hostIP.
    cases:
      - {match: {part: [PodSpec, KeptPodSpec]}, at: containers.*.ports.*.hostPort}
      # Init containers run one after another, so each is judged alone.
      - match: {part: InitContainer}

  - id: host-network-port
    description: On the node's network, a container's port is the node's port.
    match: {part: [PodSpec, KeptPodSpec]}
    at: containers.*.ports.*.hostPort
    when: root.?hostNetwork.orValue(false) && has(parent.containerPort)
    assert: self == 0 || self == parent.containerPort
    message: with hostNetwork, hostPort ${self} must equal containerPort ${parent.containerPort}
    help: Remove hostPort, or make the two equal.

  - id: container-restart-policy
    description: Before 1.35, a container's own restart policy only marks an init container as a sidecar.
    match: {part: PodSpec}
    at: containers|initContainers.*.restartPolicy
    let:
      marksSidecar: self == 'Always' && parent in root.?initContainers.orValue([])
    help: Set restartPolicy in the pod's spec. For a sidecar, give an init container the policy Always.
    cases:
      - requires: {kubernetes: "<1.34.0"}
        assert: marksSidecar
        message: only an init container can have a restartPolicy, and only Always
      - requires: {kubernetes: ">=1.34.0"}
        unlessGate: ContainerRestartRules
        severity: warning
        assert: marksSidecar
        message: &dropped ${path} is dropped unless the cluster turns on the ContainerRestartRules feature gate
      - at: containers|initContainers.*
        severity: warning
        assert: "!('restartPolicy' in removed)"
        field: restartPolicy
        message: *dropped
      - requires: {kubernetes: ">=1.35.0"}
        assert: self in ['Always', 'OnFailure', 'Never']
        message: '"${self}" is not a restart policy'
        help: Use Always, OnFailure or Never.

  - id: init-container-probe
    description: An init container that runs to its end has no probes and no lifecycle hooks.
    match: {part: InitContainer}
    at: livenessProbe|readinessProbe|startupProbe|lifecycle
    assert: root.?restartPolicy.orValue('') == 'Always'
    pointAt: key
    message: an init container can have ${key} only if its restartPolicy is Always
    help: "Remove ${key}, or make the container a sidecar with `restartPolicy: Always`."

  - id: resize-policy
    description: A resize policy says, for CPU or memory, whether a resize restarts the container.
    cases:
      - at: resizePolicy.*.resourceName
        assert: self in ['cpu', 'memory']
        message: '"${self}" cannot be resized'
        help: Use cpu or memory.
      - at: resizePolicy.*.restartPolicy
        assert: self in ['NotRequired', 'RestartContainer']
        message: '"${self}" is not a resize policy'
        help: Use NotRequired or RestartContainer.
      - match: {part: [PodSpec, KeptPodSpec]}
        at: containers|initContainers.*.resizePolicy.*.restartPolicy
        when: root.?restartPolicy.orValue('') == 'Never'
        assert: self != 'RestartContainer'
        message: a resize cannot restart a container in a pod whose restartPolicy is Never
        help: Use NotRequired.

  - id: resize-policy-unique
    description: A resource has one resize policy.
    at: resizePolicy.*.resourceName
    unique: self
    message: ${self} already has a resize policy at ${first}
    help: Remove one of the two entries.

  - id: ephemeral-containers
    description: Ephemeral containers are added to a running Pod, through a subresource.
    match: {part: [PodSpec, KeptPodSpec]}
    at: ephemeralContainers
    when: object.kind != 'Pod' || oldObject == null
    assert: size(self) == 0
    pointAt: key
    message: a manifest cannot set ephemeralContainers
    help: Remove them, and use `kubectl debug` on the running Pod.
