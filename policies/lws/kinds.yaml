# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: lws
description: LeaderWorkerSet, the pods that it embeds, and the release that each field came with.
source: kubernetes-sigs/lws, config/crd/bases at each release from v0.4.0 to v0.10.0
component: lws
uses: [kubernetes]
match: &set {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet}

kinds:
  - {<<: *set, rewritten: true, exhaustiveFor: {lws: ">=0.6.1 <=0.10.0"}, schema: "builtin:lws/leader-worker-set.yaml#/$defs/LeaderWorkerSet"}
  - {apiVersion: disaggregatedset.x-k8s.io/v1, kind: DisaggregatedSet, exhaustiveFor: {lws: ">=0.6.1 <=0.10.0"}, schema: "builtin:lws/disaggregated-set.yaml#/$defs/DisaggregatedSet"}

parts:
  # Each role of a DisaggregatedSet becomes a LeaderWorkerSet.
  LeaderWorkerSetSpec:
    - {<<: *set, at: spec}
    - {apiVersion: disaggregatedset.x-k8s.io/v1, kind: DisaggregatedSet, at: spec.roles.*.spec}

  # Each becomes the template of a StatefulSet, which adds a volume for each claim template.
  PodTemplate:
    - part: LeaderWorkerSetSpec
      at: leaderWorkerTemplate.leaderTemplate|workerTemplate
      let:
        claimTemplateNames: parent.?volumeClaimTemplates.orValue([]).map(claim, claim.?metadata.?name.orValue(''))

defaults:
  # The CRD requires what the webhook fills in first.
  - {at: spec.networkConfig, values: {subdomainPolicy: Shared}}

rules:
  - id: field-too-new
    description: A release refuses or drops what a later one added.
    let:
      isWritten: "true"
    when: "'lws' in versions && isWritten"
    assert: inRange(versions.lws, '>=' + since + '.0-0')
    message: >-
      ${path}${type(self) == string ? ' "' + self + '"' : ''} came with LWS ${since}, but the controller is ${versions.lws}
    help: Upgrade LWS and its CRD first, or remove the field.
    cases:
      - at: spec.leaderWorkerTemplate.subGroupPolicy.subGroupPolicyType
        let: {isWritten: self != 'LeaderWorker', since: "'0.6'"}
      - at: spec.rolloutStrategy.rollingUpdateConfiguration.partition
        let: {isWritten: self != 0, since: "'0.7'"}
      - at: spec.leaderWorkerTemplate.volumeClaimTemplates|persistentVolumeClaimRetentionPolicy
        let: {since: "'0.8'"}
      - at: spec.leaderWorkerTemplate.restartPolicy
        let: {isWritten: self == 'RecreateGroupAfterStart', since: "'0.9'"}
      - {match: &roles {apiVersion: disaggregatedset.x-k8s.io/v1, kind: DisaggregatedSet}, at: kind, let: {since: "'0.9'"}}
      - {match: *roles, at: [spec.slices, spec.placementPolicy, spec.roles.*.scaling], let: {since: "'0.10'"}}
