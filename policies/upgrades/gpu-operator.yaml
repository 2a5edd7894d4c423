# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator-upgrade
description: >-
  What it takes to upgrade the NVIDIA GPU Operator, which supports moves within a major release (YY.MM)
  or to the next. Ranges and verdicts are model-labelled, except that for 26.7.1, which is AICR's.
source: NVIDIA/cloud-native-docs gpu-operator/release-notes.rst, upgrade.rst and life-cycle-policy.rst
yieldsTo: gpu-operator
component: gpu-operator

upgrades:
  - from: ">=24.9.0 <25.3.0"
    to: ">=25.3.0 <=25.3.4"
    verdict: manual
    summary: 25.3 chooses kernel modules by driver.kernelModuleType, and prefers the open ones from driver R570.
    stepsByDeployer:
      - steps:
          - &values
            id: start-from-new-values
            description: Start from the new chart's values, and carry your changes over.
          - id: set-kernel-module-type
            description: Replace driver.useOpenKernelModules by driver.kernelModuleType, and drop operator.defaultRuntime.
            reason: Open modules are the default from driver R570. The type auto needs driver 570.86.15 or later.
          - &crds
            id: upgrade-crds
            description: >-
              Apply the new CRDs of the operator and of Node Feature Discovery. Or leave that to the
              chart's hook (operator.upgradeCRD), for which helm upgrade needs --disable-openapi-validation.
            reason: Helm does not upgrade CRDs.
          - &upgrade
            id: upgrade-operator
            description: Upgrade the chart, at a time when GPU pods may be evicted.
            reason: A driver pod that has changed is restarted node by node.
    references: &guides
      - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/release-notes.rst
      - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/upgrade.rst
    rules:
      - id: open-kernel-modules
        description: From 25.3 useOpenKernelModules is ignored.
        severity: warning
        match: &policy {apiVersion: nvidia.com/v1, kind: ClusterPolicy}
        at: spec.driver.useOpenKernelModules
        assert: self != true
        message: ${path} is ignored from 25.3
        help: "Set driver.kernelModuleType: open instead."

  - from: ">=25.3.0 <25.10.0"
    to: ">=25.10.0 <=25.10.1"
    verdict: manual
    summary: 25.10 gives containers their GPUs through CDI by default, and configures the runtime with drop-in files.
    stepsByDeployer:
      - steps:
          - *values
          - id: adopt-cdi
            description: Drop cdi.default, which is ignored. Under OLM, set cdi.enabled yourself.
          - id: set-runtime-class
            description: "Give runtimeClassName: nvidia to pods that reach GPUs through NVIDIA_VISIBLE_DEVICES."
          - id: review-containerd-imports
            description: Note any imports of your own in containerd's configuration.
            reason: Container toolkit 1.18.0 overwrites them.
          - id: update-mirrors
            description: If you mirror images, update the mirror for the validator, which is now in the operator's image.
          - *crds
          - *upgrade
    references: *guides
    rules:
      - id: cdi-default
        description: From 25.10 cdi.default is ignored.
        severity: warning
        match: *policy
        at: spec.cdi.default
        assert: self != true
        message: ${path} is ignored from 25.10
        help: Remove it. CDI is used whenever cdi.enabled is on.

      - id: visible-devices
        description: Under CDI, NVIDIA_VISIBLE_DEVICES gives a container GPUs only in the nvidia runtime class.
        severity: warning
        match: {part: PodSpec}
        at: [containers.*.env.*, initContainers.*.env.*]
        when: self.?name.orValue('') == 'NVIDIA_VISIBLE_DEVICES' && !(self.?value.orValue('all') in ['', 'void', 'none'])
        assert: root.?runtimeClassName.orValue('').startsWith('nvidia')
        field: name
        message: from 25.10, NVIDIA_VISIBLE_DEVICES needs the nvidia runtime class
        help: "Set runtimeClassName: nvidia on the pod."

  - from: ">=25.10.0 <26.3.0"
    to: ">=26.3.0 <=26.3.3"
    verdict: manual
    summary: 26.3 generates the MIG layouts of each node instead of reading one static ConfigMap, and deprecates Kata Manager.
    precondition: The driver is not moved from ClusterPolicy to NVIDIADriver in this upgrade, which does not support that.
    stepsByDeployer:
      - steps:
          - id: prefer-last-patch
            description: Go to 26.3.3 rather than to an earlier 26.3 release.
            reason: The earlier ones inject RDMA devices into every GPU container.
          - *values
          - id: review-mig-and-kata
            description: Review whatever relies on the static MIG ConfigMap, or on Kata Manager.
          - *crds
          - *upgrade
    references: *guides
    rules:
      - id: kata-manager
        description: From 26.3 Kata Manager is deprecated, and its switch is ignored.
        severity: warning
        match: *policy
        at: spec.kataManager.enabled
        assert: self != true
        message: ${path} is ignored from 26.3
        help: Remove it, and move what relies on Kata Manager off it.

  - from: ">=26.3.0 <26.7.0"
    to: ">=26.7.0 <26.8.0"
    verdict: manual
    summary: 26.7 adds CRDs for GPUCluster and for ComputeDomains. There is no move in place to GPUCluster.
    precondition: The same Helm operation does not switch the driver to NVIDIADriver.
    stepsByDeployer:
      - steps:
          - *values
          - id: update-rhel-tags
            description: If you mirror or pin RHEL driver images, use tags that have only the major version of the OS.
          - *crds
          - id: apply-compute-domain-crds
            description: Apply the two ComputeDomain CRDs yourself.
            reason: The chart's hook does not upgrade them.
          - *upgrade
          - id: adopt-nvidiadriver-later
            description: If you want NVIDIADriver, switch to it now, in a second Helm operation.
            reason: In the same operation, the old controller would remove the driver pods.
    references: *guides

  - from: ">=26.7.0 <26.7.1"
    to: "=26.7.1"
    verdict: safe
    verifiedBy: A live Helm upgrade that NVIDIA/aicr reports in recipes/components/gpu-operator/upgrades.yaml.
    summary: A patch release. Driver pods still restart node by node, which evicts GPU pods.
