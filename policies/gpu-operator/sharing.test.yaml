# case: the ConfigMap of a ClusterPolicy
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
  devicePlugin: {config: {name: sharing, default: shard}}  # expect: plugin-config-unknown
---
apiVersion: v1
kind: ConfigMap
metadata: {name: sharing}
data:
  shared: |
    version: v1
    flags: {migStrategy: none}
    sharing:
      timeSlicing:
        resources: [{name: nvidia.com/gpu, replicas: 4}]
  faulty: |
    version: v2  # expect: plugin-config
    flags:
      migStrategy: mixed  # expect: plugin-config
      renameByDefault: true  # expect: plugin-key-ignored
    sharing:
      timeSlicing: {}  # expect: sharing-resources
      mps:
        resources:
          - {name: nvidia.com/gpu, replicas: 1}  # expect: sharing-resources
          - {name: amd.com/gpu, replicas: "4"}  # expect: sharing-resources, sharing-resources
  broken: "sharing: ["  # expect: plugin-config
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {nvidia.com/device-plugin.config: shared}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {nvidia.com/device-plugin.config: whole}}  # expect: plugin-config-unknown
---
# case: files in the chart's values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: gpu-operator}
spec:
  chart: {spec: {chart: gpu-operator}}
  values:
    devicePlugin:
      config:
        create: true
        name: sharing
        default: all  # expect: plugin-config-unknown
        data:
          any: |
            sharing:
              timeSlicing:
                resources: [{name: nvidia.com/gpu, replicas: 1}]  # expect: sharing-resources
---
# case: a ConfigMap that nothing names is known by its text
apiVersion: v1
kind: ConfigMap
metadata: {name: slices}
data:
  any: |
    version: v1
    sharing:
      timeSlicing:
        resources: [{name: nvidia.com/gpu, replicas: 1}]  # expect: sharing-resources
  other: |
    version: v2
    sharing: {mps: {}}
---
# case: a file that nothing names, with its version last
apiVersion: v1
kind: ConfigMap
metadata: {name: sharing}
data:
  any: |
    sharing:
      timeSlicing:
        resources: [{name: nvidia.com/gpu, replicas: 1}]  # expect: sharing-resources
    version: v1
---
# case: the plugin's own chart
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: plugin}
spec:
  chart: {spec: {chart: nvidia-device-plugin}}
  values:
    config:
      default: shared  # expect: plugin-config-unknown
      map: {any: "version: v1"}
