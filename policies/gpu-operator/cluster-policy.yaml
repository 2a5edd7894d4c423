# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: ClusterPolicy and GPUCluster, of which a cluster has one.
source: NVIDIA/gpu-operator v26.7.0, controllers/{clusterpolicy_controller,state_manager,object_controls}.go
match: {apiVersion: nvidia.com/v1, kind: ClusterPolicy}

rules:
  - id: policy-singleton
    description: The operator uses the oldest ClusterPolicy, and ignores any other without a word.
    let:
      rivals: earlier(clusterPolicies)
    assert: size(rivals) == 0
    field: metadata.name
    message: there is already the ClusterPolicy "${nameOf(rivals[0])}"; the operator uses only the oldest
    help: Merge them into one. For different drivers on different nodes, use NVIDIADrivers.

  - id: policy-or-gpucluster
    description: A cluster is run by a ClusterPolicy or by a GPUCluster, never by both.
    help: Keep one of the two. There is no move in place from one to the other.
    field: kind
    cases:
      - match: {apiVersion: nvidia.com/v1alpha1, kind: GPUCluster}
        assert: size(clusterPolicies) == 0
        message: a GPUCluster cannot run beside the ClusterPolicy "${nameOf(clusterPolicies[0])}"
      - each: deployedWith('nvidia.com', 'GPUCluster')
        assert: "!isGiven(item)"
        message: a ClusterPolicy cannot run beside the GPUCluster "${nameOf(item)}"

  - id: gpucluster-name
    description: There is one GPUCluster, with a fixed name.
    source: NVIDIA/gpu-operator v26.7.0, deployments/gpu-operator/crds/nvidia.com_gpuclusters.yaml
    match: {apiVersion: nvidia.com/v1alpha1, kind: GPUCluster}
    assert: nameOf(self) == 'gpu-cluster'
    field: metadata.name
    message: a GPUCluster must be named "gpu-cluster"
    help: Rename it.
    fix:
      - value: "'gpu-cluster'"

  - id: nri-needs-cdi
    description: The NRI plugin injects CDI devices, so it needs CDI.
    at: spec.cdi
    when: self.?nriPluginEnabled.orValue(false)
    assert: self.?enabled.orValue(true)
    field: nriPluginEnabled
    message: the NRI plugin is enabled, but CDI is not
    help: Set spec.cdi.enabled to true, or turn the plugin off.

  - id: nri-needs-toolkit
    description: The NRI plugin runs in the container toolkit's pods.
    at: spec.cdi
    when: self.?nriPluginEnabled.orValue(false)
    assert: parent.?toolkit.?enabled.orValue(true)
    field: nriPluginEnabled
    message: the NRI plugin is enabled, but the toolkit that runs it is not
    help: Set spec.toolkit.enabled to true, or turn the plugin off.

  - id: rolling-update
    description: The operands' maxUnavailable is a whole number or a percentage.
    at: spec.daemonsets.rollingUpdate.maxUnavailable
    when: self != '' && object.spec.daemonsets.?updateStrategy.orValue('') != 'OnDelete'
    assert: self.matches('^[+-]?[0-9]+$') || self.endsWith('%')
    message: ${path} is "${self}", which is no number or percentage, so the operator creates no DaemonSet
    help: Write it as "1" or "10%".

  - id: deprecated-field
    description: The operator ignores fields that it has retired.
    source: NVIDIA/cloud-native-docs, gpu-operator/release-notes.rst
    severity: warning
    assert: self != true
    cases:
      - at: spec.driver.useOpenKernelModules
        requires: {gpu-operator: ">=25.3.0"}
        message: &modules-message ${path} is ignored since v25.3.0
        help: &modules-help "Replace it by kernelModuleType: open."
      - match: {apiVersion: nvidia.com/v1alpha1, kind: NVIDIADriver}
        at: spec.useOpenKernelModules
        requires: {gpu-operator: ">=25.3.0"}
        message: *modules-message
        help: *modules-help
      - at: spec.cdi.default
        requires: {gpu-operator: ">=25.10.0"}
        message: ${path} is ignored since v25.10.0
        help: Remove it. CDI is used whenever spec.cdi.enabled is true.
        fix:
          - remove: true
      - at: spec.kataManager.enabled
        requires: {gpu-operator: ">=26.3.0"}
        message: ${path} is ignored since v26.3.0
        help: Remove it, and install the Kata runtime separately.
