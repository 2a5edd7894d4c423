# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Endpoints and EndpointSlices.
source: kubernetes/kubernetes, pkg/apis/core/validation and pkg/apis/discovery/validation
match:
  - {apiVersion: v1, kind: Endpoints}
  - {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice}

defaults:
  - at: [subsets.*.ports.*, ports.*]
    values: {protocol: TCP}
  - at: ports.*
    values: {name: ""}

rules:
  - id: endpoints-subset
    description: A subset has addresses.
    at: subsets.*
    assert: has(self.addresses) || has(self.notReadyAddresses)
    field: addresses
    message: ${path} or notReadyAddresses is required
    help: List an address, or remove the subset.

  - id: endpoint-address
    description: An endpoint has an address of the stated type that other machines can reach.
    help: Give an address that is not unspecified, loopback or link-local.
    cases:
      - at: subsets.*.addresses|notReadyAddresses.*.ip
        assert: isReachableIP(self)
        message: '"${self}" cannot be the IP address of an endpoint'
      - at: endpoints.*.addresses.*
        when: object.addressType in ['IPv4', 'IPv6']
        assert: isReachableIP(self) && familyOf(self) == object.addressType
        message: '"${self}" cannot be the ${object.addressType} address of an endpoint'
      - at: endpoints.*.addresses.*
        when: object.addressType == 'IPv6' && isReachableIP(self) && isIP(plainIP(self)) && familyOf(self) == 'IPv6'
        requires: {kubernetes: ">=1.33.0-0"}
        let: {shortest: string(ip(plainIP(self)))}
        assert: self == shortest
        message: '"${self}" must be written in its shortest form, ${shortest}'
        help: Use lower case, no leading zeros, and "::" for the longest run of zeros.
        fix: [{value: shortest}]
      - at: endpoints.*.addresses.*
        when: object.addressType == 'FQDN'
        let:
          host: "self.endsWith('.') ? self.substring(0, size(self) - 1) : self"
        assert: size(host) <= 253 && host.contains('.') && host.split('.').all(part, isLabel(part))
        message: '"${self}" is not a fully qualified domain name'
        help: Give a lower-case DNS name with at least one dot.

  - id: endpoint-host
    description: An endpoint's host name is a DNS label, and its node has a valid name.
    cases:
      - at: [subsets.*.addresses|notReadyAddresses.*.hostname, endpoints.*.hostname]
        assert: isLabel(self)
        message: '"${self}" is not a valid host name'
        help: Use at most 63 lower-case letters, digits and "-", without dots.
      - at:
          - subsets.*.addresses|notReadyAddresses.*.nodeName
          - endpoints.*.nodeName
          - endpoints.*.hints.forNodes.*.name
        assert: isSubdomain(self)
        message: '"${self}" cannot be the name of a Node'
        help: Use lower-case letters, digits, "-" and ".".

  - id: endpoint-port
    description: The ports of endpoints have valid numbers, and names that tell them apart.
    help: Give each port the name of the Service's port, and a number from 1 to 65535.
    cases:
      - at: subsets.*.ports.*
        assert: has(self.name) || size(parent.ports) == 1
        field: name
        message: ${path} is required when there are several ports
      - at: [subsets.*.ports.*.name, ports.*.name]
        assert: self == '' || isLabel(self)
        message: '"${self}" is not a valid port name'
      - at: ports.*.name
        unique: self
        message: the port name "${self}" is already used at ${first}
      - at: subsets.*.ports.*.port
        assert: isPort(self)
        message: ${path} is ${self}, which is not a port
      - at: [subsets.*.ports.*.appProtocol, ports.*.appProtocol]
        assert: isQualifiedName(self)
        message: '"${self}" is not a valid application protocol'
        help: Use a name such as http, kubernetes.io/h2c or example.com/custom.

  - id: endpoint-hints
    description: A hint names each zone or node once.
    help: Name each once, as its label or object spells it.
    cases:
      - at: endpoints.*.hints.forZones.*.name
        assert: isLabelValue(self)
        message: '"${self}" is not a valid zone'
      - at: endpoints.*.hints.forZones|forNodes
        assert: size(self.distinct()) == size(self)
        message: ${path} repeats a name

  - id: endpoint-slice-size
    description: The lists of an EndpointSlice are bounded.
    assert: size(self) <= most
    message: ${path} has ${size(self)} items, and at most ${most} are allowed
    help: Spread them over several slices or endpoints.
    cases:
      - {at: endpoints, let: {most: "1000"}}
      - {at: endpoints.*.addresses, let: {most: "100"}}
      - {at: endpoints.*.hints.forZones|forNodes, let: {most: "8"}}
      - {at: ports, let: {most: "20000"}}

  - id: endpoint-slice-address-type-immutable
    description: An EndpointSlice keeps its address type.
    operation: update
    at: addressType
    assert: self == oldSelf
    message: ${path} cannot change from ${oldSelf}
    help: Create a slice under another name.
