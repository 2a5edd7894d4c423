# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: gpu-operator
description: >-
  The NVIDIA GPU Operator's kinds, and the terms that the pack's rules share. The operator has no
  admission webhook, so the cluster stores most of what these rules refuse, and it then does not work.
source: NVIDIA/gpu-operator v26.7.0, api/nvidia
component: gpu-operator
uses: [helm]

kinds:
  - apiVersion: nvidia.com/v1
    kind: ClusterPolicy
    scope: Cluster
    plural: clusterpolicies
    exhaustiveFor: {gpu-operator: ">=24.9.0 <=26.7.0"}
    schema: builtin:gpu-operator/cluster-policy.yaml#/$defs/ClusterPolicy
  - apiVersion: nvidia.com/v1alpha1
    kind: NVIDIADriver
    scope: Cluster
    exhaustiveFor: {gpu-operator: ">=24.9.0 <=26.7.0"}
    schema: builtin:gpu-operator/nvidia-driver.yaml#/$defs/NVIDIADriver
  - apiVersion: nvidia.com/v1alpha1
    kind: GPUCluster
    scope: Cluster
    exhaustiveFor: {gpu-operator: ">=24.9.0 <=26.7.0"}
    schema: builtin:gpu-operator/gpu-cluster.yaml#/$defs/GPUCluster

let:
  # The policy assumes no version, so that rules can tell one that is known from this stand-in.
  operatorVersion: versions[?'gpu-operator'].orValue('26.7.0')
  clusterPolicies: deployedWith('nvidia.com', 'ClusterPolicy')
  drivers: deployedWith('nvidia.com', 'NVIDIADriver')

functions:
  didYouMean:
    params: [word, names]
    body: nearest(word, names).optMap(name, '; did you mean ' + name + '?').orValue('')
  nameOf:
    params: [resource]
    body: resource.?metadata.?name.orValue('')
  # Those of `resources` that stand in the cluster or are written before this object.
  # A clash is thus reported once, at the later of the two.
  earlier:
    params: [resources]
    body: >-
      cel.bind(position, resources.map(r, nameOf(r)).indexOf(nameOf(object)),
        resources.transformList(i, r, nameOf(r) != nameOf(object) && (i < position || isGiven(r)), r))
  # Whether one node could satisfy both node selectors.
  canMeet:
    params: [one, other]
    body: one.all(label, !(label in other) || other[label] == one[label])
  delegatesDriver:
    params: [policy]
    body: policy.?spec.?driver.?useNvidiaDriverCRD.orValue(false) == true
  runsDriver:
    params: [policy]
    body: policy.?spec.?driver.?enabled.orValue(true) == true && !delegatesDriver(policy)
  # Whether a ClusterPolicy or an NVIDIADriver has an upgrade policy in force.
  upgradesAutomatically:
    params: [owner]
    body: >-
      owner.kind == 'NVIDIADriver'
      ? inRange(operatorVersion, '>=26.7.0')
        && owner.?spec.?upgradePolicy.?autoUpgrade.orValue(true) == true
      : owner.?spec.?driver.?upgradePolicy.?autoUpgrade.orValue(false) == true
        && owner.spec.?sandboxWorkloads.?enabled.orValue(false) != true
        && !delegatesDriver(owner)

rules:
  - id: api-version
    description: Each kind is served in certain versions only, and no other can be checked.
    severity: warning
    match:
      apiVersion: nvidia.com/*
      kind: [ClusterPolicy, NVIDIADriver, GPUCluster]
    at: apiVersion
    let:
      known: knownKinds[?object.kind].orValue([]).filter(version, version.startsWith(self.split('/')[0] + '/'))
    assert: size(known) == 0 || self in known
    message: ${object.kind} is not known as ${self}, so its fields are not checked
    help: Use ${known.join(' or ')}. If your operator is newer than this check, give its CRDs to --policy.
