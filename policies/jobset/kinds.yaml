# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: jobset
description: JobSet, the Jobs that it embeds, and what its webhook fills in.
source: kubernetes-sigs/jobset v0.12.0, api/jobset/v1alpha2 and pkg/webhooks/jobset_webhook.go
component: jobset
uses: [kubernetes, helm]

# One setting for each feature gate that a check depends on.
params:
  InPlaceRestart: {default: null, description: "The restart strategy InPlaceRestart is allowed. Unless set, as the set's config says."}
  RestartJob: {default: null, description: "A failure rule may restart one Job. Unless set, as the set's config says."}
  ElasticJobSet: {default: null, description: "An Indexed Job may be resized. Unless set, as the set's config says."}

kinds:
  - {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, rewritten: true, exhaustiveFor: {jobset: ">=0.8.2 <=0.12.0"}, schema: "builtin:jobset/jobset.yaml#/$defs/JobSet"}

parts:
  JobSetSpec:
    - {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, at: spec}

  # The controller creates each Job as it is written, with a volume for each claim template.
  JobSpec:
    - apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
      at: spec.replicatedJobs.*.template.spec
      let:
        claimTemplateNames: claimNamesOf(object.spec)

let:
  jobSetName: object.metadata.?name.orValue('')
  configuredGates: >-
    ['jobset-manager-config', 'jobset-controller-config'].map(name,
      mappingIn(lookup('', 'ConfigMap', 'jobset-system', name).?data[?'controller_manager_config.yaml'].orValue('')))
    .filter(config, type(config.?featureGates.orValue(null)) == map).map(config, config.featureGates)

functions:
  gateIsOn:
    params: [gate]
    body: "params[gate] != null ? params[gate] == true : configuredGates.exists(gates, gates[?gate].orValue(false) == true)"
  jobsOf:
    params: [spec]
    body: spec.?replicatedJobs.orValue([])
  claimNamesOf:
    params: [spec]
    body: >-
      spec.?volumeClaimPolicies.orValue([])
        .map(policy, policy.?templates.orValue([]).map(claim, claim.?metadata.?name.orValue(''))).flatten()

defaults:
  - match: &jobset {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet}
    at: spec
    values: {successPolicy: {operator: All}, startupPolicy: {startupPolicyOrder: AnyOrder}, network: {}}
  - match: *jobset
    at: spec.network
    values: {enableDNSHostnames: true, publishNotReadyAddresses: true}
  - match: *jobset
    at: spec.volumeClaimPolicies.*
    values: {retentionPolicy: {whenDeleted: Delete}}
  # The CRD requires the name that the webhook fills in first.
  - match: *jobset
    at: spec.failurePolicy.rules.*
    field: name
    value: "'failurePolicyRule' + string(key)"
  # Set from further out, to come before the default of every pod.
  - match: *jobset
    at: spec.replicatedJobs.*
    when: self.?template.?spec.?template.?spec.hasValue()
    field: template.spec.template.spec.restartPolicy
    value: "'OnFailure'"
  # The Job is made through Go's types, which drop an empty list.
  - match: *jobset
    at: spec.replicatedJobs.*.template.spec.podFailurePolicy.rules.*
    when: self.?onPodConditions == optional.of([])
    remove: [onPodConditions]
  # Every Job is Indexed unless it says otherwise. One that gives no size gets its single completion only
  # from the API server, later, so it is left without a mode here and no rule asks it for completions.
  - match: *jobset
    at: spec.replicatedJobs.*.template.spec
    when: >-
      !has(self.parallelism) && (self.?completionMode.orValue('') == 'Indexed'
      || ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'].exists(name, name in self))
    values: {completions: 1}
  - match: *jobset
    at: spec.replicatedJobs.*.template.spec
    when: has(self.parallelism) || has(self.completions)
    values: {completionMode: Indexed}
