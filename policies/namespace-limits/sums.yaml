# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: namespace-limits
description: What does not fit into a ResourceQuota together. These are warnings, as some of it runs, and replicas may be scaled.
source: kubernetes/kubernetes, pkg/quota/v1/evaluator/core

params:
  mostToAddUp:
    default: 12000
    description: A namespace is added up while its objects, times ten more than its quotas' entries, are at most this many.

let:
  # Of namesakes, one counts. What has an owner is counted through that.
  membersByNamespace: >-
    byNamespace(byIdentity((
      objects('apps', 'Deployment') + objects('apps', 'StatefulSet') + objects('apps', 'ReplicaSet')
      + objects('apps', 'DaemonSet') + objects('batch', 'Job') + objects('batch', 'CronJob')
      + objects('', 'ReplicationController') + objects('', 'Pod') + objects('', 'PersistentVolumeClaim')
      + objects('', 'Service') + objects('', 'ServiceAccount') + objects('', 'ConfigMap') + objects('', 'Secret')
      + objects('networking.k8s.io', 'Ingress')
    ).filter(member, namespaceOf(member) in quotasByNamespace && !member.?metadata.?ownerReferences.hasValue()
      && !member.?metadata.?annotations[?'helm.sh/hook'].hasValue())
    ).transformList(identity, namesakes, dyn(namesakes[0])))
  # A quota that only stands in the cluster has no line to report at, so its namespace's first input takes its place.
  firstInputs: >-
    membersByNamespace.transformMap(space, members, members.map(member, !isGiven(member), identityOf(member))[?0].orValue(''))
  setHasGivenQuota: objects('', 'ResourceQuota').exists(quota, isGiven(quota))

  # A namespace is not added up if that would take a rule past its limit of steps.
  ownMembers: membersByNamespace[?ownNamespace].orValue([])
  isAddedUp: size(ownMembers) * (size(allowancesOf(ownQuotas)) + 10) <= params.mostToAddUp
  ownConsumers: "isAddedUp ? ownMembers.map(member, consumerOf(member)) : []"

functions:
  # The pods of a Job can wait their turn, and those of a DaemonSet depend on the nodes, so neither is added up.
  consumerOf:
    params: [member]
    body: >-
      cel.bind(pods,
        member.kind == 'Pod' ? [?member.?spec]
        : member.kind in ['Deployment', 'StatefulSet', 'ReplicaSet', 'ReplicationController']
        ? [?member.?spec.?template.?spec] : [],
      {
        'object': member,
        'replicas': size(pods) == 0 ? 1.0 : double(member.spec.?replicas.orValue(1)),
        'pods': pods.map(pod, {'spec': pod, 'sums': totalsOf(pod)}),
        'claims': member.kind == 'PersistentVolumeClaim' ? [?member.?spec]
          : member.kind == 'StatefulSet' ? member.?spec.?volumeClaimTemplates.orValue([]).map(claim, claim.?spec.orValue({})) : []
      })
  # What one replica counts for.
  sharesOf:
    params: [consumer, quota, name]
    body: >-
      consumer.pods.map(pod, coversPod(quota, pod.spec, pod.sums), podUsage(pod.spec, pod.sums, name))
      + consumer.claims.map(claim, isUnscoped(quota), claimUsage(claim, name))
  totalUsage:
    params: [consumer, quota, name]
    body: >-
      ([0.0] + sharesOf(consumer, quota, name)).sum() * consumer.replicas
      + (isUnscoped(quota) ? objectUsage(consumer.object, name) : 0.0)
  # What is wrong with a sum, or ''. Other rules tell of an object that does not fit alone.
  overdraftOf:
    params: [quota, name]
    body: >-
      cel.bind(most, unitsOf(hardOf(quota)[name]),
      cel.bind(uses, ownConsumers.map(consumer, totalUsage(consumer, quota, name)),
        size(uses) == 0 || !exceeds(uses.sum(), most) || exceeds(uses.max(), most) ? ''
        : 'the objects of namespace ' + ownNamespace + ' count ' + inWords(uses.sum()) + ' of ' + name
          + ' together, but the ResourceQuota ' + nameOf(quota) + ' allows ' + hardOf(quota)[name] + '; '
          + identityOf(ownConsumers[uses.indexOf(uses.max())].object) + ' counts most, with ' + inWords(uses.max())))

rules:
  - id: quota-replicas
    description: All replicas of a workload fit into the ResourceQuota.
    severity: warning
    match: {part: CountedBesideQuota, kind: [Deployment, StatefulSet, ReplicaSet, ReplicationController]}
    when: object.kind == 'StatefulSet' || object.?spec.?replicas.orValue(1) > 1
    each: "ownQuotas.map(quota, hardOf(quota).map(name, {'quota': quota, 'name': name})).flatten()"
    let:
      consumer: consumerOf(dyn(object))
      amount: hardOf(item.quota)[item.name]
      used: totalUsage(consumer, item.quota, item.name)
    assert: >-
      !exceeds(used, unitsOf(amount)) || unitsOf(amount) == 0.0
      || sharesOf(consumer, item.quota, item.name).exists(share, exceeds(share, unitsOf(amount)))
    field: spec.replicas
    message: >-
      the replicas count ${inWords(used)} of ${item.name} together,
      but the ResourceQuota ${nameOf(item.quota)} allows ${amount}
    help: Some pods will not be made. Run fewer or smaller ones, or raise the quota.

  - id: quota-sum
    description: The objects of a namespace fit into its ResourceQuota together.
    severity: warning
    assert: overdraft == ''
    message: ${overdraft}
    help: What comes last will be refused. Ask for less, or raise the quota.
    cases:
      - match: {apiVersion: v1, kind: ResourceQuota}
        at: spec.hard.*
        when: inForce(object) && key in hardOf(object)
        let: {overdraft: "overdraftOf(object, key)"}
      - match: [{part: CountedBesideQuota}, {apiVersion: v1, kind: [Pod, PersistentVolumeClaim]}]
        when: setHasGivenQuota && firstInputs[?ownNamespace].orValue('') == ownIdentity
        each: "ownQuotas.map(quota, isGiven(quota), hardOf(quota).map(name, {'quota': quota, 'name': name})).flatten()"
        let: {overdraft: "overdraftOf(item.quota, item.name)"}
        field: metadata.name

  - id: quota-sum-not-checked
    description: The objects of a very large namespace are not added up.
    severity: note
    assert: isAddedUp
    field: metadata.name
    message: the ${size(ownMembers)} objects of namespace ${ownNamespace} are too many to add up against its quota
    help: Each is still held to the quota alone. `kubectl describe quota` tells what is in use.
    cases:
      - match: {apiVersion: v1, kind: ResourceQuota}
        when: inForce(object)
      - match: [{part: CountedBesideQuota}, {apiVersion: v1, kind: [Pod, PersistentVolumeClaim]}]
        when: >-
          setHasGivenQuota && firstInputs[?ownNamespace].orValue('') == ownIdentity && ownQuotas.exists(quota, isGiven(quota))
