# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Probes and lifecycle hooks.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [Probe, LifecycleHandler, KeptProbe, KeptLifecycleHandler]}
whereIncomplete: warn

rules:
  - id: handler
    description: A probe or a lifecycle hook does exactly one thing.
    let:
      given: fieldsAmong(self, actions)
    assert: size(given) == 1 || incomplete && size(given) == 0
    message: >-
      ${path} needs exactly one action, but has ${size(given) == 0 ? 'none' : given.join(' and ')}
    help: Give one of ${actions.join(', ')}.
    cases:
      - match: {part: [Probe, KeptProbe]}
        let: {actions: "['exec', 'httpGet', 'tcpSocket', 'grpc']"}
      - match: {part: [LifecycleHandler, KeptLifecycleHandler]}
        let: {actions: "['exec', 'httpGet', 'tcpSocket', 'sleep']"}

  - id: handler-command
    description: An exec action has a command.
    at: exec
    assert: size(self.?command.orValue([])) > 0
    field: command
    message: ${path} is required
    help: Give the program and its arguments as a list.

  - id: handler-port
    description: An action's port is a port number or a port name.
    at: httpGet|tcpSocket|grpc.port
    assert: "type(self) == string ? isPortName(self) : isPort(self)"
    message: ${toJson(self)} is neither a port number nor a port name
    help: Use a number from 1 to 65535 without quotes, or the name of one of the container's ports.

  - id: handler-header
    description: The name of an HTTP header holds letters, digits and dashes.
    at: httpGet.httpHeaders.*.name
    assert: self.matches('^[-A-Za-z0-9]+$')
    message: '"${self}" is not a valid header name'
    help: Use letters, digits and dashes, and no colon.

  - id: probe-timing
    description: The times and thresholds of a probe are not negative.
    match: {part: [Probe, KeptProbe]}
    at: initialDelaySeconds|timeoutSeconds|periodSeconds|successThreshold|failureThreshold
    assert: self >= 0
    message: ${path} is ${self}, but cannot be negative
    help: Use a positive number, or remove the field to get the default.

  - id: probe-success-threshold
    description: One success is enough for a liveness or startup probe.
    match: {part: [Container, KeptContainer]}
    when: "!isMerged"
    at: livenessProbe|startupProbe.successThreshold
    assert: self <= 1
    message: ${path} must be 1, not ${self}
    help: Remove the field. Only a readiness probe can wait for several successes.

  - id: probe-grace-period
    description: A probe that kills its container can give it a positive time to stop.
    match: {part: [Container, KeptContainer]}
    when: "!isMerged"
    cases:
      - at: livenessProbe|startupProbe.terminationGracePeriodSeconds
        assert: self > 0
        message: ${path} must be greater than 0
        help: Use a positive number, or remove the field to get the pod's grace period.
      - at: readinessProbe.terminationGracePeriodSeconds
        assert: "false"
        pointAt: key
        message: a readiness probe kills nothing, so it cannot have a grace period
        help: Remove the field.

  - id: lifecycle-sleep
    description: A hook sleeps no longer than the pod's grace period.
    match: {part: PodSpec}
    at: containers|initContainers.*.lifecycle.postStart|preStop.sleep.seconds
    when: has(root.terminationGracePeriodSeconds)
    let:
      # A Pod's negative grace period is stored as 1.
      longest: >-
        object.kind == 'Pod' && root.terminationGracePeriodSeconds < 0
        ? 1 : root.terminationGracePeriodSeconds
    cases:
      - assert: self >= 0 && self <= longest
        message: a sleep of ${self} seconds must lie between 0 and the grace period of ${longest}
        help: Shorten the sleep, or raise the pod's terminationGracePeriodSeconds.
      - unlessGate: PodLifecycleSleepActionAllowZero
        at: containers|initContainers.*.lifecycle.postStart|preStop.sleep
        assert: self.?seconds.orValue(0) != 0
        message: a sleep of 0 seconds is refused before Kubernetes 1.33
        help: Sleep for at least a second, or remove the hook.
