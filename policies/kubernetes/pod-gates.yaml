# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The fields of a pod that the server drops, because their feature gates are off.
source: kubernetes/kubernetes, pkg/api/pod/util.go
match: {part: PodSpec}
whereIncomplete: warn

defaults:
  - unlessGate: HostnameOverride
    remove: [hostnameOverride]
  - unlessGate: ContainerRestartRules
    at: containers|initContainers.*
    remove: [restartPolicyRules]
  - unlessGate: ContainerStopSignals
    at: containers|initContainers.*
    when: has(self.lifecycle) && size(self.lifecycle) == 1 && has(self.lifecycle.stopSignal)
    remove: [lifecycle]
  - unlessGate: ContainerStopSignals
    at: containers|initContainers.*.lifecycle
    remove: [stopSignal]
  - requires: {kubernetes: ">=1.34.0"}
    unlessGate: ContainerRestartRules
    at: containers.*
    remove: [restartPolicy]
  - requires: {kubernetes: ">=1.34.0"}
    unlessGate: ContainerRestartRules
    at: initContainers.*
    when: has(self.restartPolicy) && self.restartPolicy != 'Always'
    remove: [restartPolicy]
  - unlessGate: ProcMountType
    at: containers|initContainers.*.securityContext
    when: self.?procMount.orValue('Default') != 'Default'
    remove: [procMount]
  - unlessGate: EnvFiles
    at: containers|initContainers.*.env.*.valueFrom
    when: size(self) > 1
    remove: [fileKeyRef]
  - unlessGate: ClusterTrustBundleProjection
    requires: {kubernetes: "<1.37.0-0"}
    at: volumes.*.projected.sources.*
    remove: [clusterTrustBundle]
  - unlessGate: PodCertificateRequest
    requires: {kubernetes: "<1.37.0-0"}
    at: volumes.*.projected.sources.*
    remove: [podCertificate]

rules:
  - id: pod-field-dropped
    description: The server silently drops a field whose feature gate is off.
    severity: warning
    assert: "false"
    pointAt: key
    message: ${path} is dropped unless the cluster turns on its feature gate
    help: Check that the gate is on, or do without the field.
    cases:
      - each: removed
        field: ${item}
      - at:
          - containers|initContainers.*.lifecycle
          - containers|initContainers.*.env.*.valueFrom
          - containers|initContainers.*.securityContext
          - volumes.*.projected.sources.*
        each: removed
        field: ${item}
      - at: containers|initContainers.*
        each: removed
        assert: item == 'restartPolicy'  # which container-restart-policy reports
        field: "${item == 'lifecycle' ? 'lifecycle.stopSignal' : item}"
      - at: volumes.*.image
        unlessGate: ImageVolume
        message: this volume and its mounts are dropped unless the cluster turns on the ImageVolume feature gate
      # No default has removed these from a template that an operator fills in.
      - {at: containers|initContainers.*.securityContext.procMount, unlessGate: ProcMountType, assert: self == 'Default'}
      - {at: hostnameOverride, unlessGate: HostnameOverride}
      - {at: containers|initContainers.*.restartPolicyRules, unlessGate: ContainerRestartRules}
      - {at: containers|initContainers.*.lifecycle.stopSignal, unlessGate: ContainerStopSignals}
      - {at: volumes.*.projected.sources.*.clusterTrustBundle, unlessGate: ClusterTrustBundleProjection, requires: {kubernetes: "<1.37.0-0"}}
      - {at: volumes.*.projected.sources.*.podCertificate, unlessGate: PodCertificateRequest, requires: {kubernetes: "<1.37.0-0"}}
