# case: one policy, beside Kyverno's kind of the same name
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
  cdi: {nriPluginEnabled: true, default: false}
  daemonsets: {rollingUpdate: {maxUnavailable: 10%}}
  driver: {useOpenKernelModules: false}
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: require-team}
---
# case: two policies
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
---
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: another}  # expect: policy-singleton
spec:
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
---
# case: a policy replaces its namesake in the cluster
# given
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
---
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
  daemonsets: {rollingUpdate: {maxUnavailable: "2"}}
---
# case: a GPUCluster alone
apiVersion: nvidia.com/v1alpha1
kind: GPUCluster
metadata: {name: gpu-cluster}
spec:
  draDriver: {}
---
# case: a GPUCluster beside a policy
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
---
apiVersion: nvidia.com/v1alpha1
kind: GPUCluster  # expect: policy-or-gpucluster
metadata: {name: gpu-cluster}
spec:
  draDriver: {}
---
# case: a policy, where the cluster has a GPUCluster
# given
apiVersion: nvidia.com/v1alpha1
kind: GPUCluster
metadata: {name: gpu-cluster}
spec:
  draDriver: {}
---
apiVersion: nvidia.com/v1
kind: ClusterPolicy  # expect: policy-or-gpucluster
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
---
# case: a GPUCluster of another name
apiVersion: nvidia.com/v1alpha1
kind: GPUCluster
metadata: {name: main}  # expect: gpucluster-name
spec:
  draDriver: {}
---
# case: the NRI plugin without what it needs
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  driver: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
  toolkit: {enabled: false}
  cdi:
    enabled: false
    nriPluginEnabled: true  # expect: nri-needs-cdi, nri-needs-toolkit
---
# case: a word for maxUnavailable
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
  daemonsets: {rollingUpdate: {maxUnavailable: one}}  # expect: rolling-update
---
# case: OnDelete does not read maxUnavailable
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
  daemonsets: {updateStrategy: OnDelete, rollingUpdate: {maxUnavailable: one}}
---
# case: retired fields
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
  driver: {useOpenKernelModules: true}  # expect: deprecated-field (warning)
  cdi: {default: true}  # expect: deprecated-field
  kataManager: {enabled: true}  # expect: deprecated-field
---
apiVersion: nvidia.com/v1alpha1
kind: NVIDIADriver  # expect: driver-not-delegated
metadata: {name: pool-a}
spec:
  useOpenKernelModules: true  # expect: deprecated-field
---
# case: the same fields before they were retired
# component: gpu-operator=24.9.2
apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  operator: {}
  daemonsets: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
  driver: {useOpenKernelModules: true}
  cdi: {default: true}
  kataManager: {enabled: true}
