# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: Fields that the GPU Operator release in use does not have.
source: NVIDIA/gpu-operator, deployments/gpu-operator/crds at each release from v24.9.0 to v26.7.0
match: {apiVersion: nvidia.com/v1, kind: ClusterPolicy}

let:
  sections: >-
    ['operator', 'daemonsets', 'hostPaths', 'psa', 'psp', 'validator', 'driver', 'gds', 'gdrcopy', 'toolkit', 'cdi',
    'devicePlugin', 'dcgm', 'dcgmExporter', 'gfd', 'nodeStatusExporter', 'mig', 'migManager', 'sandboxWorkloads',
    'sandboxDevicePlugin', 'kataSandboxDevicePlugin', 'kataManager', 'ccManager', 'vfioManager', 'vgpuManager',
    'vgpuDeviceManager']

rules:
  # The release's own CRDs refuse it. With newer ones it is stored, and the operator ignores it.
  - id: needs-newer-operator
    description: An operator cannot act on a field that a later release added.
    requires: {gpu-operator: "<26.7.0"}
    # The schema's defaults count as not written.
    let:
      byDefault: "null"
    when: "'gpu-operator' in versions && dyn(self) != byDefault"
    assert: inRange(operatorVersion, '>=' + since + '-0')
    message: ${path} came with GPU Operator v${since}, but the version is ${operatorVersion}
    help: Upgrade the operator and its CRDs first, or remove the field.
    cases:
      - {at: spec.driver.kernelModuleType, let: {since: "'25.3.0'", byDefault: "'auto'"}}
      - {at: spec.dcgmExporter.service, let: {since: "'25.3.1'"}}
      - at: [spec.dcgmExporter.hostPID, spec.driver.secretEnv, spec.driver.licensingConfig.secretName]
        let: {since: "'25.10.0'"}
      - {at: spec.dcgmExporter.hpcJobMapping, let: {since: "'25.10.1'"}}
      - at: [spec.daemonsets.podSecurityContext, spec.kataSandboxDevicePlugin, spec.vgpuManager.kernelModuleConfig]
        let: {since: "'26.3.0'"}
      - {at: spec.cdi.nriPluginEnabled, let: {since: "'26.3.0'", byDefault: "false"}}
      - {at: spec.sandboxWorkloads.mode, let: {since: "'26.3.0'", byDefault: "'kubevirt'"}}
      - {at: spec.*.hostNetwork, let: {since: "key == 'dcgmExporter' ? '26.3.0' : '26.3.1'"}}
      - {at: spec.dcgmExporter.annotations|enablePodLabels|enablePodUID|podLabelAllowlistRegex, let: {since: "'26.3.2'"}}
      - {at: [spec.operator.metrics, spec.dcgmExporter.serviceMonitor.scrapeTimeout], let: {since: "'26.7.0'"}}
      - {at: spec.hostPaths.kubeletRootDir, let: {since: "'26.7.0'", byDefault: "'/var/lib/kubelet'"}}

      - match: &driver {apiVersion: nvidia.com/v1alpha1, kind: NVIDIADriver}
        at: spec.kernelModuleType
        let: {since: "'25.3.0'", byDefault: "'auto'"}
      - {match: *driver, at: [spec.secretEnv, spec.licensingConfig.secretName], let: {since: "'25.10.0'"}}
      - {match: *driver, at: spec.podSecurityContext, let: {since: "'26.3.0'"}}
      - {match: *driver, at: spec.hostNetwork, let: {since: "'26.3.1'"}}
      - {match: *driver, at: spec.default, let: {since: "'26.7.0'", byDefault: "false"}}
      - {match: *driver, at: spec.upgradePolicy, let: {since: "'26.7.0'"}}
      - match: {apiVersion: nvidia.com/v1alpha1, kind: GPUCluster}
        at: kind
        let: {since: "'26.7.0'"}
        message: GPUCluster came with GPU Operator v26.7.0, but the version is ${operatorVersion}

  - id: operand-in-no-release
    description: Where the operator's version is known, so are the sections that a ClusterPolicy can have.
    requires: {gpu-operator: ">=24.9.0 <=26.7.0"}
    at: spec
    when: >-
      'gpu-operator' in versions
      && !lookup('apiextensions.k8s.io', 'CustomResourceDefinition', '', 'clusterpolicies.nvidia.com').hasValue()
    each: self.filter(name, !(name in sections))
    assert: "false"
    field: "[${item}]"
    pointAt: key
    message: a ClusterPolicy has no section "${item}" in GPU Operator ${operatorVersion}${didYouMean(item, sections)}
    help: Correct its name or its indentation. Some values of the chart, such as nfd, are no fields of a ClusterPolicy.
