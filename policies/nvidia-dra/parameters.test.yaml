apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: dra-driver-nvidia-gpu}
spec:
  chart: {spec: {chart: dra-driver-nvidia-gpu}}
  values:
    featureGates: {TimeSlicingSettings: true}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: shared}
spec:
  config:
    - opaque:
        driver: gpu.nvidia.com
        parameters:
          apiVersion: resource.nvidia.com/v1beta1
          kind: GpuConfig
          sharing: {strategy: TimeSlicing, timeSlicingConfig: {interval: Long}}
    - opaque:
        driver: gpu.example.com
        parameters:
          apiVersion: resource.nvidia.com/v1beta1
          kind: GpuConfig
          sharing: {strategy: Fair}
    - opaque:
        driver: gpu.nvidia.com
        parameters:
          apiVersion: resource.nvidia.com/v1beta1
          kind: GpuConfig
          sharing: {strategy: Timeslice}  # expect: config-value
    - opaque:
        driver: gpu.nvidia.com
        parameters:
          apiVersion: resource.nvidia.com/v1beta1
          kind: GpuConfig
          sharing: {strategy: TimeSlicing, mpsConfig: {}, interval: Long}  # expect: config-of-other-strategy, config-field
    - opaque:
        driver: gpu.nvidia.com
        parameters:
          apiVersion: resource.nvidia.com/v1beta1
          kind: MigDeviceConfig
          sharing:
            strategy: MPS  # expect: sharing-gate
            mpsConfig:
              defaultActiveThreadPercentage: 150  # expect: config-value
              defaultPinnedDeviceMemoryLimit: 10GB  # expect: config-value
    - opaque:
        driver: gpu.nvidia.com
        parameters:
          apiVersion: gpu.nvidia.com/v1alpha1  # expect: config-kind
          kind: GPUConfig  # expect: config-kind
    - opaque:
        driver: compute-domain.nvidia.com
        parameters:  # expect: config-value
          apiVersion: resource.nvidia.com/v1beta1
          kind: ComputeDomainChannelConfig
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaim
metadata: {name: gpu}
spec:
  devices:
    config:
      - opaque:
          driver: gpu.nvidia.com
          parameters: {apiVersion: resource.nvidia.com/v1beta1, kind: VfioDeviceConfig, iommu: {backendPolicy: Legacy}}  # expect: config-value
      - opaque: {driver: gpu.nvidia.com, parameters: {}}  # expect: config-kind (warning)
---
# case: a gate in an Application's parameters
# component: dra-driver-nvidia-gpu=0.4.1
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: dra}
spec:
  source:
    chart: dra-driver-nvidia-gpu
    helm: {parameters: [{name: featureGates.MPSSupport, value: "true"}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: shared}
spec:
  config:
    - opaque:
        driver: gpu.nvidia.com
        parameters: {apiVersion: resource.nvidia.com/v1beta1, kind: GpuConfig, sharing: {strategy: MPS}}
---
# case: all values are seen
# component: dra-driver-nvidia-gpu=0.4.1
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: dra}
spec:
  source:
    chart: dra-driver-nvidia-gpu
    helm: {valuesObject: {featureGates: {TimeSlicingSettings: true}}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: shared}
spec:
  config:
    - opaque:
        driver: gpu.nvidia.com
        parameters: {apiVersion: resource.nvidia.com/v1beta1, kind: GpuConfig, sharing: {strategy: MPS}}  # expect: sharing-gate (error)
---
# case: some values are out of sight
# component: dra-driver-nvidia-gpu=0.4.1
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: dra}
spec:
  source:
    chart: dra-driver-nvidia-gpu
    helm: {valueFiles: [prod.yaml]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: shared}
spec:
  config:
    - opaque:
        driver: gpu.nvidia.com
        parameters: {apiVersion: resource.nvidia.com/v1beta1, kind: GpuConfig, sharing: {strategy: MPS}}  # expect: sharing-gate (warning)
---
# case: a release without gates
# component: dra-driver-nvidia-gpu=25.3.2
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: dra}
spec:
  source:
    chart: dra-driver-nvidia-gpu
    helm: {}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: shared}
spec:
  config:
    - opaque:
        driver: gpu.nvidia.com
        parameters: {apiVersion: resource.nvidia.com/v1beta1, kind: GpuConfig, sharing: {strategy: MPS}}
