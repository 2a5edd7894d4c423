# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: namespace-limits
description: What a LimitRange demands of containers, pods and claims, once it has filled in its defaults.
source: kubernetes/kubernetes, plugin/pkg/admission/limitranger/admission.go
match: {part: LimitedPodSpec}
whereIncomplete: warn

functions:
  boundsOf:
    params: [items]
    body: >-
      items.map(entry, ['min', 'max', 'maxLimitRequestRatio'].map(bound,
        amountsIn(entry[?bound]).transformList(name, amount,
          {'range': entry.range, 'type': entry.type, 'bound': bound, 'name': name, 'amount': amount}))).flatten(2)
  # The side of some requests and limits that breaks a bound, or ''.
  # A container's request above the max is above its limit too, which other rules tell.
  sideBreaking:
    params: [bound, numbers]
    body: >-
      cel.bind(edge, unitsOf(bound.amount),
      cel.bind(request, numbers.requests[?bound.name], cel.bind(limit, numbers.limits[?bound.name],
        bound.bound == 'min'
        ? (limit.hasValue() && exceeds(edge, limit.value()) ? 'limits'
          : !request.hasValue() || exceeds(edge, request.value()) ? 'requests' : '')
        : bound.bound == 'max'
        ? (!limit.hasValue() || exceeds(limit.value(), edge) ? 'limits'
          : bound.type == 'Pod' && exceeds(request.orValue(0.0), edge) ? 'requests' : '')
        : limit.orValue(0.0) == 0.0 ? 'limits'
        : request.orValue(0.0) == 0.0 || limit.value() / request.value() > edge + 1e-9 ? 'requests' : '')))
  breachInWords:
    params: [bound, numbers, side]
    body: >-
      cel.bind(noun, bound.name + (side == 'limits' ? ' limit' : ' request'),
        (!(bound.name in numbers[side]) ? 'has no ' + noun
          : bound.bound == 'maxLimitRequestRatio' && side == 'requests'
          ? 'has a ' + noun + ' of ' + inWords(numbers.requests[bound.name])
            + ' and a limit of ' + inWords(numbers.limits[bound.name])
          : 'has a ' + noun + ' of ' + inWords(numbers[side][bound.name]))
        + ', but the LimitRange ' + bound.range + ' has a ' + bound.bound + ' of ' + bound.amount)

rules:
  - id: request-above-default-limit
    description: A container without a limit gets the default one, which must cover its request.
    at: containers|initContainers.*.resources
    each: self.?requests.orValue({}).filter(name, name in ownDefaults.limits && !self.?limits[?name].hasValue())
    let:
      request: self.?requests[?item].orValue(0)
    assert: "!exceeds(unitsOf(request), unitsOf(ownDefaults.limits[item]))"
    field: requests[${item}]
    message: the ${item} request of ${request} is above the limit of ${ownDefaults.limits[item]} that the LimitRange fills in
    help: Give the container a limit of its own, or lower the request.

  - id: defaults-above-pod-request
    description: What a pod requests as a whole covers the requests that a LimitRange gives its containers.
    at: resources
    when: hasPodResources
    let:
      requests: ownRequestsOf(root)
      needed: peakOf(withDefaults(root), 'requests', item)
    each: requests.filter(name, name in ownDefaults.requests)
    assert: "!exceeds(needed, requests[item])"
    yieldsTo: [kubernetes/pod-resources-too-small]
    field: requests[${item}]
    message: >-
      the pod's ${item} request is ${inWords(requests[item])},
      but with the LimitRange's defaults its containers ask for ${inWords(needed)}
    help: Give the pod a larger request, or each container one of its own.

  - id: container-range
    description: A container's requests and limits lie within the LimitRange.
    at: containers|initContainers.*
    each: boundsOf(containerItems)
    let:
      numbers: resourcesOf(self).transformMap(name, amounts, numbersOf(amounts))
      side: sideBreaking(item, numbers)
    assert: side == ''
    field: resources.${side}[${item.name}]
    message: the container ${breachInWords(item, numbers, side)}
    help: >-
      Change the container's resources, or the LimitRange.${dyn(self).?resources[?side][?item.name].hasValue() ? ''
      : " What a container leaves out comes from its own limit, or else from the LimitRange's defaults."}

  - id: pod-range
    description: The sums of a pod's requests and limits lie within the LimitRange.
    each: boundsOf(itemsOf(ownRanges, 'Pod'))
    let:
      side: sideBreaking(item, totals)
    # An operator may add containers, and with them reach a min or a ratio.
    assert: side == '' || incomplete && isSureOfLimits && item.bound != 'max'
    field: containers
    message: the pod as a whole ${breachInWords(item, totals, side)}
    help: Change the resources of its containers, or the LimitRange.

  - id: claim-range
    description: A claim's storage lies within the LimitRange.
    match: {part: LimitedClaimSpec}
    at: resources.requests.storage
    each: boundsOf(itemsOf(ownRanges, 'PersistentVolumeClaim')).filter(bound, bound.name == 'storage')
    assert: >-
      item.bound == 'min' ? !exceeds(unitsOf(item.amount), unitsOf(self))
      : item.bound != 'max' || !exceeds(unitsOf(self), unitsOf(item.amount))
    message: the claim asks for ${self}, but the LimitRange ${item.range} has a ${item.bound} of ${item.amount}
    help: Change the size of the claim, or the LimitRange.
