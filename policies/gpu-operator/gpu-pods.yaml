# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: Pods that get in the way of a driver upgrade, where the files hold an upgrade policy in force.
source: NVIDIA/gpu-operator v26.7.0, cmd/gpu-operator/main.go; NVIDIA/k8s-operator-libs, pkg/upgrade/pod_manager.go
match: {part: PodSpec}

functions:
  # As the operator tests it: by the name's start, whatever the quantity.
  namesGpu:
    params: [resources]
    body: resources.exists(name, name.startsWith('nvidia.com/gpu') || name.startsWith('nvidia.com/mig-'))
  asksForGpu:
    params: [container]
    body: >-
      has(container.resources)
      && (namesGpu(container.resources.?limits.orValue({})) || namesGpu(container.resources.?requests.orValue({})))
  isGpuPod:
    params: [pod]
    body: pod.?containers.orValue([]).exists(container, asksForGpu(container))
  upgradePolicyOf:
    params: [owner]
    body: owner.?spec.?driver.?upgradePolicy.or(owner.?spec.?upgradePolicy).orValue({})
  # The upgraders that would have to evict this pod.
  upgradersOf:
    params: [pod]
    body: >-
      size(upgraders) == 0 || hasFinished ? [] : upgraders.filter(owner,
        canMeet(owner.?spec.?nodeSelector.orValue({}), pod.?nodeSelector.orValue({})))
  # Those of them that neither drain the node nor have this switch of podDeletion on.
  upgradersWithout:
    params: [option, pod]
    body: >-
      upgradersOf(pod).filter(owner,
        upgradePolicyOf(owner).?drain.?enable.orValue(false) != true
        && upgradePolicyOf(owner).?podDeletion[?option].orValue(false) != true)

let:
  # The ClusterPolicies and NVIDIADrivers that upgrade a driver by themselves.
  upgraders: >-
    cel.bind(policies, objects('nvidia.com', 'ClusterPolicy'),
      policies.all(p, delegatesDriver(p)) ? objects('nvidia.com', 'NVIDIADriver') : policies.filter(p, runsDriver(p)))
      .filter(owner, upgradesAutomatically(owner))
  hasFinished: object.kind == 'Pod' && !(object.?status.?phase.orValue('Pending') in ['Pending', 'Running'])

rules:
  - id: gpu-pod-blocks-upgrade
    description: An upgrade fails on a node whose GPU pods the policy may not delete.
    severity: warning
    assert: size(blocked) == 0 || !isGpuPod(root)
    cases:
      - at: volumes
        let:
          scratch: self.map(volume, has(volume.emptyDir)).indexOf(true)
          blocked: upgradersWithout('deleteEmptyDir', root)
        when: size(upgraders) > 0 && scratch >= 0
        field: "[${scratch}].emptyDir"
        message: >-
          the ${blocked[0].kind} "${nameOf(blocked[0])}" may not delete a GPU pod that has an emptyDir,
          so a driver upgrade fails on this pod's node
        help: In its upgradePolicy set podDeletion.deleteEmptyDir to true, or enable drain.
      - match: {apiVersion: v1, kind: Pod, part: PodSpec}
        let:
          blocked: upgradersWithout('force', root)
        when: >-
          size(upgraders) > 0
          && !object.?metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false))
        field: $.metadata.ownerReferences
        message: >-
          the ${blocked[0].kind} "${nameOf(blocked[0])}" may not delete a GPU pod that has no controller,
          so a driver upgrade fails on this pod's node
        help: Run the pod from a Job or a Deployment, or set podDeletion.force to true in the upgradePolicy.

  - id: gpu-pod-unseen
    description: An upgrade evicts a pod only for the GPUs of its ordinary containers.
    severity: warning
    at: initContainers
    let:
      holder: self.map(container, asksForGpu(container)).indexOf(true)
    when: size(upgradersOf(root)) > 0 && holder >= 0
    assert: isGpuPod(root)
    field: "[${holder}].resources"
    message: only an init container asks for a GPU, so a driver upgrade does not evict this pod, which may hold the driver
    help: Ask for the GPU in one of the ordinary containers.
