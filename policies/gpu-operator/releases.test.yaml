# case: what an older operator lacks
# component: gpu-operator=26.3.3
apiVersion: nvidia.com/v1alpha1
kind: GPUCluster  # expect: needs-newer-operator
metadata: {name: gpu-cluster}
spec:
  draDriver: {}
---
apiVersion: nvidia.com/v1alpha1
kind: NVIDIADriver
metadata: {name: pool-a}
spec:
  nodeSelector: {pool: a}
---
apiVersion: nvidia.com/v1alpha1
kind: NVIDIADriver
metadata: {name: fallback}
spec:
  default: true  # expect: needs-newer-operator
  upgradePolicy: {}  # expect: needs-newer-operator
---
# case: a ClusterPolicy for a known release
# component: gpu-operator=25.10.1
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
  devicePlugin: {}
  cdi: {nriPluginEnabled: true}  # expect: needs-newer-operator
  nfd: {enabled: true}  # expect: operand-in-no-release
---
# case: one that has only what its release has
# component: gpu-operator=26.3.0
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
  devicePlugin: {}
  cdi: {nriPluginEnabled: true}
---
# case: an unknown release may have more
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
  devicePlugin: {}
  nfd: {enabled: true}
