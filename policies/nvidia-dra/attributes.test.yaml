apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: shared}
spec:
  selectors:
    - cel: {expression: "device.attributes['gpu.nvidia.com'].productName.lowerAscii().contains('h100')"}
    - cel: {expression: "device.attributes['gpu.nvidia.com'].exists(name, name == 'profile')"}
    - cel: {expression: "device.attributes['gpu.example.com'].model == 'large'"}
    - cel: {expression: "device.attributes['gpu.nvidia.com'].productname == 'NVIDIA H100'"}  # expect: unknown-attribute
    - cel: {expression: 'device.attributes["gpu.nvidia.com"]["memory"] == "80Gi"'}  # expect: unknown-attribute
    - cel: {expression: "device.driver == 'nvidia.com/gpu'"}  # expect: resource-name-as-domain
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: slices}
spec:
  devices:
    constraints:
      - matchAttribute: gpu.nvidia.com/parentUUID
      - matchAttribute: gpu.nvidia.com/parentUuid  # expect: unknown-attribute
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: comparisons}
spec:
  selectors:
    - cel: {expression: "has(device.attributes['gpu.nvidia.com'].rack) && device.attributes['gpu.nvidia.com'].rack == 'a'"}
    - cel: {expression: "cel.bind(g, device.attributes['gpu.nvidia.com'], g.type == 'gpu' && g.brand.startsWith('N'))"}
    - cel: {expression: "cel.bind(g, device.attributes['gpu.nvidia.com'], g.productname == 'H100')"}  # expect: unknown-attribute
    - cel: {expression: "device.attributes['gpu.nvidia.com'].type == 'mig'"}
    - cel: {expression: "device.attributes['gpu.nvidia.com'].type == 'MIG'"}  # expect: attribute-value
    - cel: {expression: "device.attributes['gpu.nvidia.com'].cudaComputeCapability >= '8.0'"}  # expect: attribute-value
    - cel: {expression: "device.attributes['gpu.nvidia.com'].cudaComputeCapability.isGreaterThan(semver('8.0.0'))"}
