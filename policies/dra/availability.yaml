# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dra
description: Whether the devices of the set's ResourceSlices can meet a request. Without slices, nothing is said.
source: kubernetes/dynamic-resource-allocation, structured (the scheduler's allocator)
match: {part: ResourceClaimSpec}
whereIncomplete: warn

functions:
  poolOf:
    params: [slice]
    body: slice.driver + '/' + slice.pool.name
  # A name without a domain belongs to the driver's. An unknown domain is empty, not an error.
  byDomain:
    params: [entries, driver]
    body: >-
      cel.bind(qualified, entries.filter(name, name.contains('/')),
        withDefault(
          ([driver] + qualified.map(name, name.split('/')[0])).distinct().transformMapEntry(index, domain, {
            domain: merge(
              domain == driver ? without(entries, qualified) : {},
              qualified.transformMapEntry(position, name, name.startsWith(domain + '/'), {name.split('/', 2)[1]: entries[name]}))
          }),
          {}))
  versionIn:
    params: [attribute]
    body: "isSemver(attribute.?version.orValue('')) ? semver(attribute.version) : null"
  asSelectorsSee:
    params: [device, driver]
    body: >-
      {
        'driver': driver,
        'attributes': byDomain(device.?attributes.orValue({}).transformMap(name, value,
          has(value.string) ? value.string : has(value.int) ? value.int : has(value.bool) ? value.bool : versionIn(value)), driver),
        'capacity': byDomain(device.?capacity.orValue({}).transformMap(name, amount,
          isQuantity(string(amount.?value.orValue(''))), quantity(string(amount.value))), driver)
      }
  expressionsOf:
    params: [request]
    body: >-
      (lookup('resource.k8s.io', 'DeviceClass', '', request.?deviceClassName.orValue('')).?spec.?selectors.orValue([])
        + request.?selectors.orValue([]))
      .map(selector, selector.?cel.?expression.orValue(''))
  nodesOfMatchingDevices:
    params: [request]
    body: >-
      cel.bind(expressions, expressionsOf(request),
        publishedDevices.filter(published, expressions.all(expression,
          evalCel(expression, {'device': published.device}) == optional.of(true))).map(published, published.node))
  # How often the commonest name occurs, from where each name's run ends once they are sorted.
  greatestCount:
    params: [names]
    body: >-
      cel.bind(sorted, names.sort(),
        cel.bind(ends, sorted.transformList(index, name, sorted[?index + 1] != optional.of(name), index + 1),
          ([0] + ends.transformList(index, end, end - (index == 0 ? 0 : ends[index - 1]))).max()))
  # A claim is allocated for one node, which reaches its own devices and those without a node.
  mostDevicesFor:
    params: [request]
    body: >-
      cel.bind(nodes, nodesOfMatchingDevices(request),
        size(nodes.filter(node, node == '')) + greatestCount(nodes.filter(node, node != '')))
  # A selector that does not compile has its own rule.
  canBeMet:
    params: [request]
    body: >-
      expressionsOf(request).exists(expression, size(selectorFaults(expression)) > 0)
      || mostDevicesFor(request) >= request.?count.orValue(1)

params:
  maxDevices:
    default: 1024
    description: The most devices that requests are compared with. Many more would exceed the steps of one evaluation.

let:
  slices: >-
    objects('resource.k8s.io', 'ResourceSlice')
    .filter(slice, !slice.apiVersion.contains('alpha') && has(slice.spec.driver) && has(slice.spec.pool.name))
    .map(slice, slice.spec)
  deviceCount: ([0] + slices.map(slice, size(slice.?devices.orValue([])))).sum()
  newestGenerations: >-
    cel.bind(sorted, slices.sortBy(slice, slice.pool.?generation.orValue(0)).sortBy(slice, poolOf(slice)),
      sorted.transformMapEntry(index, slice, index + 1 == size(sorted) || poolOf(sorted[index + 1]) != poolOf(slice),
        {poolOf(slice): slice.pool.?generation.orValue(0)}))
  publishedDevices: >-
    slices.filter(slice, slice.pool.?generation.orValue(0) == newestGenerations[poolOf(slice)])
    .map(slice, slice.?devices.orValue([]).map(device, device.?basic.orValue(device)).map(device, {
      'node': slice.?nodeName.or(device.?nodeName).orValue(''),
      'device': asSelectorsSee(device, slice.driver)
    })).flatten()

rules:
  - id: unsatisfiable-request
    description: Where ResourceSlices are given, some node has enough devices that match a request and its class.
    severity: warning
    when: size(slices) > 0 && deviceCount <= params.maxDevices
    help: >-
      Compare the selectors of the request and of its DeviceClass with the attributes in the slices.
      A selector that reads an attribute which a device lacks does not match it.
    cases:
      - match: {part: DeviceRequest}
        when: size(slices) > 0 && deviceCount <= params.maxDevices && has(self.deviceClassName) && !path.contains('.firstAvailable[')
        let:
          found: mostDevicesFor(self)
        assert: canBeMet(self)
        message: >-
          ${found == 0 ? 'no device in the ResourceSlices matches this request and its class'
          : 'this request needs ' + string(self.?count.orValue(1)) + ' devices, but no node has more than ' + string(found) + ' that match'}
      - at: devices.requests.*.firstAvailable
        assert: self.exists(alternative, canBeMet(alternative))
        message: the devices in the ResourceSlices satisfy none of these alternatives

  - id: devices-not-compared
    description: Requests are compared only with a bounded number of devices.
    severity: note
    at: devices.requests
    assert: deviceCount <= params.maxDevices
    message: these requests were not compared with the ${deviceCount} devices of the ResourceSlices, as that is more than ${params.maxDevices}
    help: Give the slices of one node of each type.
