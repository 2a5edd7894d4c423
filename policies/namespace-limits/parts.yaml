# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: namespace-limits
description: The LimitRanges and ResourceQuotas that hold for an object, and a pod as they see it.
source: kubernetes/kubernetes, plugin/pkg/admission/limitranger and staging/src/k8s.io/component-helpers/resource
uses: [kubernetes, neighbours]

params:
  exemptNamespaces:
    default: []
    description: Namespaces whose LimitRanges and ResourceQuotas are not applied, as where a webhook sets resources.

let:
  rangesByNamespace: byNamespace(objects('', 'LimitRange').filter(range, inForce(range)))
  quotasByNamespace: byNamespace(objects('', 'ResourceQuota').filter(quota, inForce(quota)))
  setHasLimits: size(rangesByNamespace) + size(quotasByNamespace) > 0
  # So many workloads without a namespace are separate examples, which a limit without one does not bind.
  isCollection: >-
    size((objects('', 'Pod') + objects('apps', 'Deployment')).filter(member, !member.?metadata.?namespace.hasValue())) > 20

  # What a container gets where it states nothing. The stored LimitRange has its own defaults already.
  defaultsByNamespace: >-
    rangesByNamespace.transformMap(space, ranges, cel.bind(items, itemsOf(ranges, 'Container'), {
      'limits': valuesByResource(items, 'default'), 'requests': valuesByResource(items, 'defaultRequest')
    }))
  # The server takes rival defaults in no fixed order, and only one of two namesakes can be in the cluster.
  namespacesInDoubt: >-
    defaultsByNamespace.filter(space,
      defaultsByNamespace[space].exists(side, given, given.exists(name, values, size(values) > 1)))
    + byIdentity(objects('', 'LimitRange') + objects('', 'ResourceQuota')).transformList(identity, namesakes,
      size(namesakes.map(each, each.?spec.orValue({})).distinct()) > 1, namespaceOf(namesakes[0]))
  firstDefaults: >-
    defaultsByNamespace.transformMap(space, sides,
      sides.transformMap(side, given, given.transformMap(name, values, values[0])))

  ownRanges: rangesByNamespace[?ownNamespace].orValue([])
  ownQuotas: quotasByNamespace[?ownNamespace].orValue([])
  ownDefaults: "firstDefaults[?ownNamespace].orValue({'limits': {}, 'requests': {}})"
  containerItems: itemsOf(ownRanges, 'Container')
  hasLimits: size(ownRanges) + size(ownQuotas) > 0
  isSureOfLimits: >-
    !(ownNamespace in namespacesInDoubt) && (statesNamespace || (ownRanges + ownQuotas).all(each, isGiven(each)))
    && !mayBeMutated('requests|limits')
  hasPodResources: inRange(versions.kubernetes, '>=1.34.0-0')

functions:
  inForce:
    params: [limiter]
    body: >-
      !(namespaceOf(limiter) in params.exemptNamespaces)
      && (limiter.?metadata.?namespace.hasValue() || isGiven(limiter) || !isCollection)
  itemsOf:
    params: [ranges, kind]
    body: >-
      ranges.map(range, range.?spec.?limits.orValue([]).map(entry, entry.?type.orValue('') == kind,
        merge(entry, {'range': nameOf(range)}))).flatten()
  # The schema reports an amount that is no quantity, and nothing is held to it.
  amountsIn:
    params: [field]
    body: mapIn(field).transformMap(name, amount, type(amount) == string && isQuantity(amount), amount)
  valuesByResource:
    params: [items, bound]
    body: >-
      grouped(items.map(entry, amountsIn(entry[?bound]).transformList(name, amount, [name, amount])).flatten())
        .transformMap(name, amounts, amounts.distinct())

  # A missing request takes the container's own limit before it takes a default.
  resourcesOf:
    params: [container]
    body: >-
      cel.bind(limits, container.?resources.?limits.orValue({}), {
        'limits': merge(ownDefaults.limits, limits),
        'requests': merge(merge(ownDefaults.requests, limits), container.?resources.?requests.orValue({}))
      })
  withDefaults:
    params: [pod]
    body: >-
      ['containers', 'initContainers'].transformMapEntry(i, group,
        {group: pod[?group].orValue([]).map(c, merge(c, {'resources': resourcesOf(c)}))})
  # The requests and limits of a whole pod, as numbers. What the pod states for itself replaces its containers'.
  totalsOf:
    params: [pod]
    body: >-
      cel.bind(filled, withDefaults(pod),
        !hasPodResources || !has(pod.resources)
        ? {'limits': peaksOf(filled, 'limits'), 'requests': peaksOf(filled, 'requests')}
        : {
          'limits': merge(peaksOf(filled, 'limits'), numbersOf(pod.resources.?limits.orValue({}))),
          'requests': merge(peaksOf(filled, 'requests'), ownRequestsOf(pod))
        })
  # A pod with limits of its own gets its requests from its containers, or else from those limits.
  # That happens before a LimitRange fills in the containers.
  ownRequestsOf:
    params: [pod]
    body: >-
      cel.bind(written, ['containers', 'initContainers'].transformMapEntry(i, group, {
          group: pod[?group].orValue([]).map(c, merge(c, {'resources': {
            'requests': merge(c.?resources.?limits.orValue({}), c.?resources.?requests.orValue({}))}}))
        }),
        merge(
          !pod.?resources.?limits.hasValue() ? {}
          : merge(numbersOf(pod.resources.limits),
            peaksOf(written, 'requests').transformMap(name, units, name in ['cpu', 'memory'], units)),
          numbersOf(pod.?resources.?requests.orValue({}))))
  peaksOf:
    params: [pod, side]
    body: >-
      size(containersOf(pod)) == 1 ? numbersOf(containersOf(pod)[0].resources[side])
      : containersOf(pod).map(c, c.resources[side].map(name, name)).flatten().distinct()
        .transformMapEntry(i, name, {name: peakOf(pod, side, name)})
  numbersOf:
    params: [amounts]
    body: amounts.transformMap(name, amount, unitsOf(amount))

  # The server counts in thousandths, and a sum of doubles may be a little off.
  exceeds:
    params: [units, most]
    body: units > most + 0.0005 && units > most * 1.000000000001
  inWords:
    params: [units]
    body: >-
      [['Ti', 1099511627776.0], ['Gi', 1073741824.0], ['Mi', 1048576.0], ['G', 1e9], ['M', 1e6], ['', 1.0], ['m', 0.001]]
        .map(unit, units >= unit[1] && units / unit[1] < 1e15 && math.abs(units - math.round(units / unit[1]) * unit[1]) < 0.0005,
          string(int(math.round(units / unit[1]))) + unit[0])[?0].orValue(string(units))

# The rules stand on these, so that an object in a namespace without limits costs one test.
# Where the limits are in doubt, the place counts as incomplete, which makes a warning of an error.
parts:
  PodSpecBesideLimits:
    # A stored Pod has been admitted.
    - {part: PodSpec, when: "setHasLimits && hasLimits && (object.kind != 'Pod' || oldObject == null)"}
  LimitedPodSpec:
    - {part: PodSpecBesideLimits, when: isSureOfLimits, let: &pod {totals: totalsOf(self)}}
    - {part: PodSpecBesideLimits, when: "!isSureOfLimits", let: *pod, incomplete: true}
  LimitedClaimSpec:
    - {part: PersistentVolumeClaimSpec, when: setHasLimits && hasLimits && isSureOfLimits}
    - {part: PersistentVolumeClaimSpec, when: setHasLimits && hasLimits && !isSureOfLimits, incomplete: true}
