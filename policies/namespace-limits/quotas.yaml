# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: namespace-limits
description: What a ResourceQuota refuses whatever else runs in the namespace.
source: kubernetes/kubernetes, pkg/quota/v1/evaluator/core and staging/src/k8s.io/apiserver/pkg/admission/plugin/resourcequota
match: {part: LimitedPodSpec}
whereIncomplete: warn

let:
  unscopedAllowances: allowancesOf(ownQuotas.filter(quota, isUnscoped(quota)))

parts:
  CountedBesideQuota:
    - {apiVersion: v1, kind: [ConfigMap, Secret, Service, ServiceAccount, ReplicationController], when: &near setHasLimits && hasLimits}
    - {apiVersion: apps/v1, kind: [Deployment, StatefulSet, DaemonSet, ReplicaSet], when: *near}
    - {apiVersion: batch/v1, kind: [Job, CronJob], when: *near}
    - {apiVersion: networking.k8s.io/v1, kind: Ingress, when: *near}
  CountedObject:
    - {part: CountedBesideQuota, when: isSureOfLimits}
    - {part: CountedBesideQuota, when: "!isSureOfLimits", incomplete: true}

functions:
  allowancesOfPod:
    params: [pod, sums]
    body: allowancesOf(ownQuotas.filter(quota, coversPod(quota, pod, sums)))

rules:
  - id: quota-needs-resources
    description: Under a quota on CPU or memory, each container states that resource, or a LimitRange does so for it.
    at: containers|initContainers.*
    when: size(ownQuotas) > 0 && !(hasPodResources && namesCpuOrMemory(root.?resources.orValue({})))
    let:
      resources: resourcesOf(self)
      unmet: >-
        allowancesOfPod(root, totals).filter(allowance, allowance.name in computeResources
          && !(allowance.name.find('[a-z]+$') in resources[allowance.name.startsWith('limits.') ? 'limits' : 'requests']))
    assert: size(unmet) == 0
    field: resources
    message: >-
      the container must state ${unmet.map(each, each.name.contains('.') ? each.name : 'requests.' + each.name).distinct().join(', ')},
      because of the ResourceQuota ${unmet.map(each, each.quota).distinct().join(' and ')}
    help: Set them, or give the namespace a LimitRange with defaults. If the cluster has one, give it with --policy.

  - id: quota-exceeded
    description: One pod, claim or other object alone fits into the ResourceQuota.
    assert: "!exceeds(used, item.most)"
    message: this ${noun} alone counts ${inWords(used)} of ${item.name}, but the ResourceQuota ${item.quota} allows ${item.amount}
    help: Ask for less, or raise the quota.
    cases:
      - each: allowancesOfPod(self, totals)
        let: {noun: "'pod'", used: "podUsage(self, totals, item.name)"}
        field: containers
      # An update is charged only for what it adds.
      - match: {part: LimitedClaimSpec}
        each: unscopedAllowances
        optionalOldSelf: true
        let: {noun: "'claim'", used: "claimUsage(self, item.name)"}
        assert: "!exceeds(used, item.most) || oldSelf.hasValue() && used <= claimUsage(oldSelf.value(), item.name)"
        field: resources.requests.storage
      - match: {part: CountedObject}
        each: unscopedAllowances
        let: {noun: object.kind, used: "objectUsage(object, item.name)"}
        assert: "!exceeds(used, item.most) || oldObject != null && used <= objectUsage(oldObject, item.name)"
        field: "${item.name.startsWith('services.') ? 'spec.type' : 'kind'}"
