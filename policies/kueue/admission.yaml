# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: Whether a workload fits what its ClusterQueue can give, were the whole cohort idle.
source: kubernetes-sigs/kueue v0.19.2, pkg/scheduler/flavorassigner and pkg/cache/scheduler/resource_node.go
match: {part: QueueName}

# Each of these is computed once for a set, and only when a workload needs it.
let:
  # Where a set holds two versions of a queue, it is open which one a workload meets.
  writtenTwice: >-
    cel.bind(names, ['LocalQueue', 'ClusterQueue'].map(kind, objects('kueue.x-k8s.io', kind).filter(queue, !isGiven(queue))
        .map(queue, identityOf(kind, queue.?metadata.?namespace.orValue(''), queue.?metadata.?name.orValue('')))).flatten().sort(),
      byField(names.transformList(index, name, index > 0 && names[index - 1] == name, {'name': name}), 'name'))

  # The `resources` of Kueue's own config, which can hide a resource from quotas or turn it into another.
  resourceSettings: >-
    ([lookup('', 'ConfigMap', 'kueue-system', 'kueue-manager-config').?data[?'controller_manager_config.yaml'].orValue('')]
      + valuesGivenTo(['kueue']).map(values, values.?managerConfig.?controllerManagerConfigYaml.orValue('')))
    .filter(text, type(text) == string && text != '').map(text, mappingIn(text).?resources.orValue({}))
    .filter(settings, type(settings) == map)

  # Every ClusterQueue and Cohort that shares quota, with the cohort at the top of its tree.
  members: >-
    (objects('kueue.x-k8s.io', 'ClusterQueue').map(queue, {'spec': queue.?spec.orValue({}), 'isQueue': true,
        'top': topOf(cohortOf(queue.?spec.orValue({})))})
      + objects('kueue.x-k8s.io', 'Cohort').map(cohort, {'spec': cohort.?spec.orValue({}), 'isQueue': false,
        'top': topOf(cohort.?metadata.?name.orValue(''))})
    ).filter(member, member.top != '')
  treesAreShallow: members.all(member, parentOf(member.top) == member.top)
  memberCounts: "totalsOf(members.map(member, {'key': member.top, 'amount': 1.0}))"
  # What a whole tree can lend, by "cohort flavor resource". The limits of inner cohorts are left out, which only adds to it.
  pools: >-
    totalsOf(members.map(member, flavorsOf(member.spec).map(flavor, flavor.?resources.orValue([]).map(quota, {
      'key': [member.top, flavor.?name.orValue(''), quota.?name.orValue('')].join(' '),
      'amount': member.isQueue ? lendable(quota) : unitsOf(quota.?nominalQuota.orValue(0))}))).flatten(2))

functions:
  identityOf:
    params: [kind, space, name]
    body: "[kind, kind == 'ClusterQueue' || space == 'default' ? '' : space, name].join(' ')"
  onlyOne:
    params: [kind, space, name]
    body: >-
      lookup('kueue.x-k8s.io', kind, space, name)
        .optFlatMap(found, identityOf(kind, space, name) in writtenTwice ? optional.none() : optional.of(found))
  clusterQueueBehind:
    params: [name]
    body: >-
      onlyOne('LocalQueue', workloadNamespace, name).?spec.?clusterQueue.optFlatMap(target, onlyOne('ClusterQueue', '', target))

  # With string(), lint follows one value from here, and not every way to it.
  parentOf:
    params: [cohort]
    body: string(lookup('kueue.x-k8s.io', 'Cohort', '', cohort).?spec.?parentName.orValue(cohort))
  topOf:
    params: [cohort]
    body: parentOf(parentOf(parentOf(parentOf(parentOf(cohort)))))
  lendable:
    params: [quota]
    body: unitsOf(quota.?lendingLimit.or(quota.?nominalQuota).orValue(0))
  # The sum of the amounts for each key. Sorting puts equal keys side by side.
  totalsOf:
    params: [entries]
    body: >-
      cel.bind(sorted, entries.sortBy(entry, entry.key),
        cel.bind(ends, sorted.transformList(index, entry, index + 1 == size(sorted) || sorted[index + 1].key != entry.key, index + 1),
          ends.transformMapEntry(index, end,
            {sorted[end - 1].key: sorted.slice(index == 0 ? 0 : ends[index - 1], end).map(entry, entry.amount).sum()})))

  # A limit stands in for a missing request.
  requestsOf:
    params: [container]
    body: merge(container.?resources.?limits.orValue({}), container.?resources.?requests.orValue({}))
  resourcesOf:
    params: [podSets]
    body: >-
      podSets.filter(set, set.count > 0).map(set, containersOf(set.pod).map(container,
        requestsOf(container).transformList(name, amount, unitsOf(amount) > 0.0, name))).flatten(2).distinct()
  amountsIn:
    params: [containers, resource]
    body: "[0.0] + containers.map(container, unitsOf(requestsOf(container)[?resource].orValue(0)))"
  # Sidecars run beside the main containers, and other init containers one by one before them.
  demandOf:
    params: [set, resource]
    body: >-
      double(set.count) * cel.bind(inits, set.pod.?initContainers.orValue([]),
        (amountsIn(inits, resource) + [amountsIn(set.pod.?containers.orValue([]) + sidecarsAmong(inits), resource).sum()]).max())
  isExempt:
    params: [resource]
    body: >-
      resourceSettings.exists(settings,
        settings.?excludeResourcePrefixes.orValue([]).exists(prefix, resource.startsWith(prefix))
        || resource in byField(settings.?transformations.orValue([]), 'input'))

  # What each flavor that has the resource can give: at most `sure`, and at most `known` if the set holds the whole cohort.
  offersOf:
    params: [spec, resource]
    body: >-
      flavorsOf(spec).map(flavor, flavor.?resources.orValue([]).filter(quota, quota.?name.orValue('') == resource).map(quota,
        cel.bind(top, topOf(cohortOf(spec)),
        cel.bind(own, unitsOf(quota.?nominalQuota.orValue(0)),
        cel.bind(sure, top == '' ? own : own + unitsOf(quota.?borrowingLimit.orValue('1e30')), {
          'labels': lookup('kueue.x-k8s.io', 'ResourceFlavor', '', flavor.?name.orValue('')).?spec.?nodeLabels.orValue({}),
          'sure': sure,
          'known': top == '' || !treesAreShallow || memberCounts[?top].orValue(0.0) < 2.0 ? sure
            : math.least(sure, own + pools[?[top, flavor.?name.orValue(''), resource].join(' ')].orValue(0.0) - lendable(quota))
        }))))).flatten()
  # Pods of one template all get the same flavor, which their nodeSelector must not contradict.
  shortfallsOf:
    params: [podSets, resource, offers, bound]
    body: >-
      cel.bind(demands, podSets.map(set, demandOf(set, resource)),
        size(offers) == 0 ? [] : (podSets.transformList(index, set, {'what': 'of one flavor', 'needed': demands[index],
            'most': ([0.0] + offers.filter(offer, set.pod.?nodeSelector.orValue({}).all(label, value,
              offer.labels[?label].orValue(value) == value)).map(offer, offer[bound])).max()})
          + [{'what': 'in all', 'needed': ([0.0] + demands).sum(), 'most': offers.map(offer, offer[bound]).sum()}]
        ).filter(case, case.needed > case.most * 1.000001))
  shown:
    params: [amount]
    body: >-
      amount >= 1073741824.0 ? string(math.round(amount / 10737418.24) / 100.0) + 'Gi'
      : amount >= 1000000.0 ? string(int(amount)) : string(math.round(amount * 1000.0) / 1000.0)

rules:
  - id: resource-not-covered
    description: A ClusterQueue admits a workload only if it has a quota for every resource that the pods ask for.
    let:
      queue: clusterQueueBehind(self)
      covered: queue.?spec.?resourceGroups.orValue([]).map(group, group.coveredResources).flatten()
    each: resourcesOf(podSets)
    assert: >-
      item in covered || isExempt(item)
      || resourceSettings.exists(settings, settings.?quotaCheckStrategy.orValue('') == 'IgnoreUndeclared')
    help: Add it to the coveredResources of the ClusterQueue, with a quota in each flavor of that group.
    cases:
      - when: queue.hasValue() && size(resourceSettings) > 0
        message: the pods ask for ${item}, which the ClusterQueue ${queue.value().metadata.name} does not cover, so they are never admitted
      - when: queue.hasValue() && size(resourceSettings) == 0
        severity: warning
        message: >-
          the pods ask for ${item}, which the ClusterQueue ${queue.value().metadata.name} does not cover,
          so they are never admitted unless Kueue's config leaves it out

  - id: never-fits
    description: A workload that asks for more than its ClusterQueue's quota and borrowing limit waits for ever.
    let: &sizes
      queue: clusterQueueBehind(self)
      offers: offersOf(queue.?spec.orValue({}), item)
      certain: shortfallsOf(podSets, item, offers, 'sure')
    when: queue.hasValue()
    each: resourcesOf(podSets)
    assert: certain == [] || isExempt(item)
    message: >-
      this ${object.kind} needs ${shown(certain[0].needed)} ${item} ${certain[0].what} at once,
      but the ClusterQueue ${queue.value().metadata.name} can never give it more than ${shown(certain[0].most)}
    help: >-
      Ask for less, raise the quota or the borrowingLimit, or use another queue.
      A flavor whose nodeLabels contradict the pods' nodeSelector gives them nothing.

  # A warning, as the cohort may have members that the set lacks.
  - id: exceeds-cohort
    description: A workload that asks for more than its whole cohort can lend waits for ever.
    severity: warning
    let:
      <<: *sizes
      likely: shortfallsOf(podSets, item, offers, 'known')
    when: cohortOf(queue.?spec.orValue({})) != ''
    each: resourcesOf(podSets)
    assert: likely == [] || certain != [] || isExempt(item)
    message: >-
      this ${object.kind} needs ${shown(likely[0].needed)} ${item} ${likely[0].what} at once, but the ClusterQueue
      ${queue.value().metadata.name} and what is here of its cohort can never give it more than ${shown(likely[0].most)}
    help: Ask for less, or raise a quota or a lendingLimit. If the cohort has more members, give them with --policy.
