# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dra
description: The structures and syntaxes of dynamic resource allocation.
source: kubernetes/kubernetes, pkg/apis/resource/validation/validation.go
uses: [kubernetes]

functions:
  # As in gpu.example.com/model, or model alone. Of a name with more slashes, the server checks only the length.
  isAttributeName:
    params: [text]
    body: >-
      size(text.split('/')) > 2 ? size(text) <= 96
      : text.matches('^([^/]+/)?[A-Za-z_][A-Za-z0-9_]{0,31}$') && (!text.contains('/') || isDriverName(text.split('/')[0]))
  selectorFaults:
    params: [expression]
    body: >-
      checkCel(expression, {'device':
        '{driver: string[63], '
        + 'attributes: map(string[63], map(string[32], any[64])[32])[32], '
        + 'capacity: map(string[63], map(string[32], Quantity)[32])[32]}'})
  namesOf:
    params: [items]
    body: items.map(entry, entry.?name.orValue(''))

let:
  ownNamespace: object.metadata.?namespace.orValue('default')

parts:
  # Kubernetes 1.32 and 1.33 serve only the beta versions.
  ResourceClaimSpec:
    - {apiVersion: &served [resource.k8s.io/v1, resource.k8s.io/v1beta1, resource.k8s.io/v1beta2], kind: ResourceClaim, at: spec}
    - {apiVersion: *served, kind: ResourceClaimTemplate, at: spec.spec}

  # What a request, or one of its alternatives, asks for.
  DeviceRequest:
    - {part: ResourceClaimSpec, at: [devices.requests.*.exactly, devices.requests.*.firstAvailable.*]}
    - {apiVersion: resource.k8s.io/v1beta1, part: ResourceClaimSpec, at: devices.requests.*, when: has(self.deviceClassName)}

  DeviceConfiguration:
    - {apiVersion: *served, kind: DeviceClass, at: spec.config.*}
    - {part: ResourceClaimSpec, at: devices.config.*}

  DeviceSelector:
    - {apiVersion: *served, kind: DeviceClass, at: spec.selectors.*}
    - {part: DeviceRequest, at: selectors.*}

  # What a slice says of a device, besides its name.
  Device:
    - {apiVersion: [resource.k8s.io/v1, resource.k8s.io/v1beta2], kind: ResourceSlice, at: spec.devices.*}
    - {apiVersion: resource.k8s.io/v1beta1, kind: ResourceSlice, at: spec.devices.*.basic}

  Labels:
    - {apiVersion: *served, kind: ResourceClaimTemplate, at: spec.metadata.labels}

  Annotations:
    - {apiVersion: *served, kind: ResourceClaimTemplate, at: spec.metadata.annotations}

  NodeSelectorTerm:
    - {apiVersion: *served, kind: ResourceSlice, at: spec.nodeSelector.nodeSelectorTerms.*}
