# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: Kueue's kinds, and the API versions and releases that have their fields.
source: kubernetes-sigs/kueue, config/components/crd/bases at each release from v0.12.0 to v0.19.2
component: kueue
uses: [kubernetes, helm]

kinds:
  - {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue, scope: Cluster, exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}, schema: "builtin:kueue/queues.yaml#/$defs/ClusterQueueV1beta1"}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, scope: Cluster, exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}, schema: "builtin:kueue/queues.yaml#/$defs/ClusterQueueV1beta2"}
  - apiVersion: &both [kueue.x-k8s.io/v1beta1, kueue.x-k8s.io/v1beta2]
    kind: LocalQueue
    exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}
    schema: builtin:kueue/queues.yaml#/$defs/LocalQueue
  - {apiVersion: *both, kind: Cohort, scope: Cluster, exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}, schema: "builtin:kueue/queues.yaml#/$defs/Cohort"}
  - {apiVersion: *both, kind: ResourceFlavor, scope: Cluster, exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}, schema: "builtin:kueue/classes.yaml#/$defs/ResourceFlavor"}
  - {apiVersion: *both, kind: Topology, scope: Cluster, exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}, schema: "builtin:kueue/classes.yaml#/$defs/Topology"}
  - {apiVersion: *both, kind: AdmissionCheck, scope: Cluster, exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}, schema: "builtin:kueue/classes.yaml#/$defs/AdmissionCheck"}
  - {apiVersion: *both, kind: WorkloadPriorityClass, scope: Cluster, exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}, schema: "builtin:kueue/classes.yaml#/$defs/WorkloadPriorityClass"}
  - {apiVersion: *both, kind: ProvisioningRequestConfig, scope: Cluster, exhaustiveFor: {kueue: ">=0.13.0 <=0.19.2"}, schema: "builtin:kueue/classes.yaml#/$defs/ProvisioningRequestConfig"}

parts:
  # The spec of what holds quota.
  QuotaHolder:
    - {apiVersion: *both, kind: [ClusterQueue, Cohort], at: spec}
  LabelSelector:
    - {apiVersion: *both, kind: ClusterQueue, at: spec.namespaceSelector}
  Labels:
    - {apiVersion: *both, kind: ResourceFlavor, at: spec.nodeLabels}
  Toleration:
    - {apiVersion: *both, kind: ResourceFlavor, at: spec.tolerations.*}

functions:
  # The cohort of a ClusterQueue in either version, or the parent of a Cohort.
  cohortOf:
    params: [spec]
    body: dyn(spec).?cohortName.or(dyn(spec).?cohort).or(dyn(spec).?parentName).orValue('')
  flavorsOf:
    params: [spec]
    body: spec.?resourceGroups.orValue([]).map(group, group.?flavors.orValue([])).flatten()

rules:
  - id: field-of-other-version
    description: v1beta2 renamed one field of a ClusterQueue, and dropped another.
    match: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue}
    at: spec
    assert: "!(name in dyn(self))"
    field: ${name}
    pointAt: key
    message: a ClusterQueue has no ${name} in ${object.apiVersion}
    cases:
      - let: {name: "'cohort'"}
        help: Rename it to cohortName.
      - let: {name: "'admissionChecks'"}
        help: List the checks under admissionChecksStrategy.admissionChecks, each as a mapping with a name.
      - match: {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue}
        let: {name: "'cohortName'"}
        help: Rename it to cohort, or use kueue.x-k8s.io/v1beta2.

  - id: field-too-new
    description: A release refuses or drops what a later one added.
    match: {apiVersion: kueue.x-k8s.io/v1beta1, kind: ClusterQueue}
    when: "'kueue' in versions"
    assert: inRange(versions.kueue, '>=' + since + '.0-0')
    message: >-
      ${type(self) == string ? self : path} came to ${object.kind} with Kueue ${since}, but the controller is ${versions.kueue}
    help: Upgrade Kueue and its CRDs first.
    cases:
      - {match: {apiVersion: kueue.x-k8s.io/v1beta1, kind: Cohort}, at: apiVersion, let: {since: "'0.13'"}}
      - {match: {apiVersion: kueue.x-k8s.io/v1beta1, kind: Topology}, at: apiVersion, let: {since: "'0.14'"}}
      - {match: {apiVersion: kueue.x-k8s.io/v1beta2}, at: apiVersion, let: {since: "'0.15'"}}
      - {at: spec.flavorFungibility.preference, let: {since: "'0.15'"}}
      - match: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue}
        at: spec.concurrentAdmissionPolicy
        let: {since: "'0.18'"}
