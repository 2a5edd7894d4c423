# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The requests and limits of containers and of whole pods.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: ResourceRequirements}
whereIncomplete: warn

functions:
  # The schema reports an amount that is no quantity.
  unitsOf:
    params: [amount]
    body: "isQuantity(string(amount)) ? quantity(string(amount)).asApproximateFloat() : 0.0"
  areQuantities:
    params: [amounts]
    body: amounts.all(amount, isQuantity(string(amount)))
  isExtendedResource:
    params: [name]
    body: name.contains('/') && !name.contains('kubernetes.io/')
  # Whether a node promises no more of the resource than it has.
  isExclusiveResource:
    params: [name]
    body: isExtendedResource(name) || name.startsWith('hugepages-')
  isContainerResource:
    params: [name]
    body: >-
      name in ['cpu', 'memory', 'ephemeral-storage']
      || (isExtendedResource(name)
        ? !name.startsWith('requests.') && isQualifiedName('requests.' + name) && isQualifiedName(name)
        : (name.contains('/') || name.startsWith('hugepages-')) && isQualifiedName(name))
  # A Pod's requests are copied from its limits, and a fault in both is reported at the limit.
  repeatsLimit:
    params: [resources, name]
    body: resources.?limits[?name] == resources.?requests[?name]
  unitOf:
    params: [name]
    body: "name.startsWith('hugepages-') ? name.substring(10) : '1'"
  # The server rounds an amount up to thousandths first.
  isMultipleOf:
    params: [unit, amount]
    body: >-
      cel.bind(step, unitsOf(unit),
        cel.bind(units, math.ceil(unitsOf(amount) * 1000.0 - 0.000001) / 1000.0,
          step >= 1.0 && units == math.round(units / step) * step))
  isWholeAmount:
    params: [name, amount]
    body: "name.startsWith('hugepages-') ? isMultipleOf(unitOf(name), amount) : isWholeQuantity(string(amount))"
  isWholeQuantity:
    params: [amount]
    body: isMultipleOf('1', amount)
  namesCpuOrMemory:
    params: [resources]
    body: >-
      has(resources.requests) && (has(resources.requests.cpu) || has(resources.requests.memory))
      || has(resources.limits) && (has(resources.limits.cpu) || has(resources.limits.memory))
  namesHugePages:
    params: [resources]
    body: >-
      merge(resources.?limits.orValue({}), resources.?requests.orValue({}))
        .exists(name, name.startsWith('hugepages-'))
  totalOf:
    params: [containers, side, name]
    body: ([0.0] + containers.map(c, unitsOf(c.?resources[?side][?name].orValue(0)))).sum()
  sidecarsAmong:
    params: [containers]
    body: containers.filter(c, c.?restartPolicy.orValue('') == 'Always')
  # Sidecars run beside the main containers, and beside each init container after them.
  peakOf:
    params: [pod, side, name]
    body: >-
      cel.bind(inits, pod.?initContainers.orValue([]),
        ([totalOf(pod.?containers.orValue([]) + sidecarsAmong(inits), side, name)]
          + inits.transformList(i, c, totalOf(sidecarsAmong(inits.slice(0, i)) + [c], side, name))
        ).max())

rules:
  - id: resource-name
    description: A resource is a standard one, or has a domain in its name.
    when: key != 'cpu' && key != 'memory'
    assert: isContainerResource(key)
    pointAt: key
    message: '"${key}" is not a resource that a container can ask for'
    help: >-
      Use cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain
      such as nvidia.com/gpu.
    cases:
      - at: limits.*
      - at: requests.*
        assert: isContainerResource(key) || repeatsLimit(root, key)
      - {match: {part: PodSpec}, at: overhead.*}

  - id: resource-negative
    description: An amount of a resource is not negative.
    when: string(self).startsWith('-')
    assert: unitsOf(self) == 0.0
    message: ${path} is ${self}, but cannot be negative
    help: Use a positive amount, or remove the entry.
    cases:
      - at: limits.*
      - at: requests.*
        assert: repeatsLimit(root, key) || unitsOf(self) == 0.0
      - {match: {part: PodSpec}, at: overhead.*}

  - id: resource-fraction
    description: Extended resources come in whole units, and huge pages in whole pages.
    when: key != 'cpu' && key != 'memory' && isExclusiveResource(key)
    assert: isWholeAmount(key, self)
    message: >-
      ${key} is ${self}, which is not a whole
      number${key.contains('/') ? '' : ' of "' + unitOf(key) + '" pages'}
    help: Ask for whole devices, or for a multiple of a page size such as 2Mi or 1Gi.
    cases:
      - at: limits.*
      - at: requests.*
        assert: isWholeAmount(key, self) || repeatsLimit(root, key)
      - {match: {part: PodSpec}, at: overhead.*}

  - id: request-above-limit
    description: A request is at most its limit.
    at: requests.*
    when: has(root.limits) && key in root.limits && root.limits[key] != self
    assert: >-
      !quantity(string(self)).isGreaterThan(quantity(string(root.limits[key])))
      || isExclusiveResource(key) || !areQuantities([self, root.limits[key]])
    message: the ${key} request of ${self} is above its limit of ${root.limits[key]}
    help: >-
      ${string(root.limits[key]) == '0' ? 'A null counts as 0 here. For no limit, leave the entry out.'
      : 'Lower the request, or raise the limit.'}

  - id: request-needs-equal-limit
    description: Extended resources and huge pages cannot be overcommitted.
    at: requests.*
    when: key != 'cpu' && key != 'memory' && isExclusiveResource(key)
    let:
      limit: root.?limits[?key]
    assert: >-
      limit.hasValue()
      ? quantity(string(self)).compareTo(quantity(string(limit.value()))) == 0
        || !areQuantities([self, limit.value()])
      : incomplete
    message: >-
      the ${key} request of ${self} needs an equal limit,
      but ${limit.hasValue() ? 'the limit is ' + string(limit.value()) : 'there is none'}
    help: Set the limit to the same amount. A limit alone is enough.

  - id: hugepages-alone
    description: Huge pages are asked for together with CPU or memory.
    whereIncomplete: skip
    at: resources
    when: "!namesCpuOrMemory(self)"
    message: huge pages need a request or limit for cpu or memory beside them
    help: Add one for cpu or memory.
    cases:
      - match: {part: Container}
        assert: "!namesHugePages(self)"
      # A Pod's own requests are filled in from those of its containers.
      - match: {part: PodSpec}
        assert: >-
          !namesHugePages(self)
          || object.kind == 'Pod'
          && containersOf(root).exists(c, namesCpuOrMemory(c.?resources.orValue({})))

  - id: memory-in-millibytes
    description: The suffix m means thousandths, so 512m of memory is half a byte.
    severity: warning
    when: string(self).endsWith('m')
    message: ${path} is ${self}, which is a fraction of a byte
    help: Write M or Mi for megabytes, and keep to a whole number of bytes.
    cases:
      - at: limits.memory|ephemeral-storage
        assert: isWholeQuantity(string(self))
      - at: requests.memory|ephemeral-storage
        assert: repeatsLimit(root, key) || isWholeQuantity(string(self))

  - id: pod-resource-name
    description: A pod as a whole can only ask for CPU, memory and huge pages.
    match: {part: PodSpec}
    requires: {kubernetes: ">=1.34.0"}
    at: resources.limits|requests.*
    when: isContainerResource(key)
    assert: key in ['cpu', 'memory'] || key.startsWith('hugepages-')
    pointAt: key
    message: ${key} cannot be set for a whole pod
    help: Move it to the resources of a container.

  - id: pod-resources-too-small
    description: What a pod asks for as a whole covers what its containers ask for.
    match: {part: PodSpec}
    requires: {kubernetes: ">=1.34.0"}
    let:
      needed: peakOf(root, side, key)
    assert: needed < unitsOf(self) + 0.0005
    message: the pod's ${self} of ${key} is less than the ${side} of its containers together
    help: Raise the pod's amount, or lower those of the containers.
    cases:
      - at: resources.requests.*
        let: {side: "'requests'"}
      - at: resources.limits.*
        when: key.startsWith('hugepages-')
        let: {side: "'limits'"}
      # Without a request of its own, a Pod gets the sum of its containers'.
      - at: resources.limits.cpu|memory
        when: >-
          object.kind == 'Pod' && !root.resources.?requests[?key].hasValue()
          && root.containers.all(c, unitsOf(c.?resources.?limits[?key].orValue(0)) <= unitsOf(self))
        let: {side: "'requests'"}

  - id: container-limit-above-pod
    description: No container's limit is above the limit of its pod.
    match: {part: PodSpec}
    requires: {kubernetes: ">=1.34.0"}
    at: resources.limits.cpu|memory
    each: >-
      root.?containers.orValue([]).transformList(i, c,
        unitsOf(c.?resources.?limits[?key].orValue(0)) > unitsOf(self), c.?name.orValue(''))
    assert: "false"
    message: the pod's ${key} limit of ${self} is below that of the container "${item}"
    help: Raise the pod's limit, or lower the container's.
