# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Services.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go and pkg/registry/core/service
match: {apiVersion: v1, kind: Service}

functions:
  isExposed:
    params: [spec]
    body: spec.type in ['NodePort', 'LoadBalancer'] || spec.type == 'ClusterIP' && has(spec.externalIPs)
  needsHealthCheck:
    params: [spec]
    body: spec.type == 'LoadBalancer' && spec.?externalTrafficPolicy.orValue('') == 'Local'
  isHeadless:
    params: [spec]
    body: spec.?clusterIP.orValue('') == 'None'
  # When the type changes, the server itself clears what only the old type used, if it is unchanged.
  isLeftOver:
    params: [name]
    body: oldObject != null && oldObject.spec[?name] == object.spec[?name]

parts:
  Labels:
    - {apiVersion: v1, kind: Service, at: spec.selector}

defaults:
  - at: spec
    values: {type: ClusterIP, sessionAffinity: None}
  - at: spec
    when: self.type != 'ExternalName'
    values: {internalTrafficPolicy: Cluster}
  - at: spec
    when: isExposed(self)
    values: {externalTrafficPolicy: Cluster}
  - at: spec
    when: self.type == 'LoadBalancer'
    values: {allocateLoadBalancerNodePorts: true}
  - at: spec
    when: self.sessionAffinity == 'ClientIP'
    field: sessionAffinityConfig.clientIP.timeoutSeconds
    value: "10800"
  # An update that leaves the address out keeps it.
  - at: spec
    operation: update
    when: self.type != 'ExternalName' && has(oldSelf.clusterIP)
    field: clusterIP
    value: oldSelf.clusterIP
  - at: spec.ports.*
    values: {protocol: TCP}
  - at: spec.ports.*
    when: has(self.port)
    field: targetPort
    value: self.port

rules:
  - id: service-ports-required
    description: A Service has ports, unless it is headless or an ExternalName.
    at: spec
    assert: has(self.ports) || isHeadless(self) || self.type == 'ExternalName'
    field: ports
    message: ${path} is required
    help: List at least one port, or set clusterIP to None.

  - id: service-port-name
    description: The ports of a Service are told apart by name.
    help: Give each port a name of its own, of at most 63 lower-case letters, digits and "-".
    cases:
      - at: spec.ports.*
        assert: has(self.name) || size(parent.ports) == 1
        field: name
        message: ${path} is required when there are several ports
      - at: spec.ports.*.name
        assert: isLabel(self)
        message: '"${self}" is not a valid port name'
      - at: spec.ports.*.name
        unique: self
        message: the port name ${self} is already used at ${first}

  - id: service-port-number
    description: A port is a number from 1 to 65535.
    at: [spec.ports.*.port, spec.healthCheckNodePort]
    assert: isPort(self)
    message: ${path} is ${self}, which is not a port
    help: Use a number from 1 to 65535.

  - id: service-port-repeated
    description: A port number is used once for each protocol.
    at: spec.ports.*
    help: Remove the repeated port, or change its number or protocol.
    cases:
      - when: has(self.port)
        unique: string(self.port) + '/' + self.protocol
        field: port
        message: port ${self.port}/${self.protocol} is already used at ${first}
      - when: has(self.nodePort)
        unique: string(self.nodePort) + '/' + self.protocol
        field: nodePort
        message: node port ${self.nodePort}/${self.protocol} is already used at ${first}
      - operation: create
        when: has(self.nodePort) && object.spec.type in ['NodePort', 'LoadBalancer']
        assert: >-
          parent.ports.slice(0, key).all(other,
            other.?nodePort != self.?nodePort || other.?port == self.?port || other.protocol == self.protocol)
        field: nodePort
        message: two protocols can share node port ${self.nodePort} only if they also share their port
      - when: has(self.nodePort) && has(parent.healthCheckNodePort) && parent.?externalTrafficPolicy.orValue('') == 'Local'
        assert: self.nodePort != parent.healthCheckNodePort || parent.type != 'LoadBalancer'
        field: nodePort
        message: node port ${self.nodePort} is already the healthCheckNodePort

  - id: service-target-port
    description: A target port is a port's number or name.
    at: spec.ports.*.targetPort
    # Zero and "" stand for the port itself, which has its own rule.
    when: "!(self in [0, '', parent.?port.orValue(0)])"
    assert: "type(self) == string ? isPortName(self) : isPort(self)"
    message: ${path} is ${toJson(self)}, which is neither a port's number nor its name
    help: >-
      Write a number from 1 to 65535 without quotes, or a name of at most 15 lower-case letters,
      digits and "-" with at least one letter.

  - id: service-app-protocol
    description: An application protocol is a qualified name.
    at: spec.ports.*.appProtocol
    assert: isQualifiedName(self)
    message: '"${self}" is not a valid application protocol'
    help: Use a name such as http, kubernetes.io/h2c or example.com/custom.

  - id: service-node-port
    description: A ClusterIP Service has no node ports.
    at: spec.ports.*.nodePort
    when: object.spec.type == 'ClusterIP'
    let:
      oldNodePorts: "oldObject == null ? [] : oldObject.spec.?ports.orValue([]).map(port, port.?nodePort.orValue(0))"
    assert: object.spec.ports.all(port, !has(port.nodePort) || port.nodePort in oldNodePorts)
    message: ${path} cannot be set when type is ClusterIP
    help: Remove it, or set type to NodePort or LoadBalancer.

  - id: service-node-port-range
    description: A node port lies in the cluster's range, which is 30000 to 32767 unless it was changed.
    severity: warning
    at: [spec.ports.*.nodePort, spec.healthCheckNodePort]
    when: object.spec.type in ['NodePort', 'LoadBalancer'] && (isPort(self) || has(parent.port))
    assert: self >= 30000 && self <= 32767
    message: node port ${self} is outside the default range, 30000 to 32767
    help: Choose one in the range, or leave it out to have one assigned.

  - id: service-headless-type
    description: A NodePort or LoadBalancer Service needs a cluster address.
    at: spec.clusterIP
    when: self == 'None'
    assert: "!(parent.type in ['NodePort', 'LoadBalancer'])"
    message: a ${parent.type} Service cannot be headless (clusterIP None)
    help: Use type ClusterIP, or make a second Service that is not headless.

  - id: service-external-name
    description: An ExternalName Service is a DNS alias and has no address.
    at: spec
    when: self.type == 'ExternalName'
    cases:
      - let:
          host: self.?externalName.orValue('')
        assert: "isSubdomain(host.endsWith('.') ? host.substring(0, size(host) - 1) : host)"
        field: externalName
        message: ${path} must be a host name when type is ExternalName
        help: Give a lower-case DNS name, without a scheme or a port.
      - each: "['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy']"
        assert: "!(item in self) || isLeftOver(item)"
        field: ${item}
        message: ${path} cannot be set when type is ExternalName
        help: Remove it.

  - id: service-cluster-ip
    description: The cluster addresses are None, or one address for each IP family.
    when: object.spec.type != 'ExternalName'
    help: Leave clusterIP and clusterIPs out to have addresses assigned.
    cases:
      - at: [spec.clusterIP, spec.clusterIPs.*]
        assert: self == 'None' || isLegacyIP(self)
        message: '"${self}" is neither an IP address nor None'
      - at: spec.clusterIPs
        assert: >-
          has(parent.clusterIP) ? self[0] == parent.clusterIP || isLeftOver('clusterIPs')
          : oldObject != null && oldObject.spec.type != 'ExternalName'
        message: ${path} must begin with the value of clusterIP
      - at: spec.clusterIPs
        assert: "'None' in self ? size(self) == 1 : isOnePerFamily(self)"
        message: ${path} must hold None alone, or at most one IPv4 and one IPv6 address

  - id: service-ip-families
    description: The IP families agree with the addresses and the policy.
    when: object.spec.type != 'ExternalName'
    help: List each of IPv4 and IPv6 at most once, in the order of clusterIPs. Two need a dual-stack ipFamilyPolicy.
    cases:
      - at: spec.ipFamilies.*
        unique: self
        message: ${self} is already listed at ${first}
      - at: spec.ipFamilies.*
        let:
          address: "parent.?clusterIPs[?key].orValue(key == 0 ? parent.?clusterIP.orValue('') : '')"
        assert: self != '' && (!isLegacyIP(address) || familyOf(address) == self)
        message: ${path} is "${self}", which is not the family of the Service's address
      - at: spec.ipFamilies|clusterIPs
        let:
          oldPolicy: "oldObject == null ? optional.none() : oldObject.spec.?ipFamilyPolicy"
          implied: "isHeadless(parent) && !has(parent.selector) ? 'RequireDualStack' : 'SingleStack'"
        when: size(self.distinct()) == 2 && !isLeftOver(key)
        assert: parent.?ipFamilyPolicy.or(oldPolicy).orValue(implied) != 'SingleStack'
        message: two ${key} need the ipFamilyPolicy PreferDualStack or RequireDualStack
      - at: spec.ipFamilies|clusterIPs
        operation: update
        when: size(self) == 1 && size(oldSelf) == 2
        assert: parent.?ipFamilyPolicy.orValue('') == 'SingleStack'
        message: the second of the ${key} can be dropped only with the ipFamilyPolicy SingleStack
        help: Set ipFamilyPolicy to SingleStack in the same change.

  - id: service-external-ip
    description: An external address is one that other machines can reach.
    at: spec.externalIPs.*
    assert: isReachableIP(self)
    message: '"${self}" cannot be an external IP address'
    help: Give an IP address that is not unspecified, loopback or link-local.

  - id: service-load-balancer-only
    description: The settings of a load balancer need the type LoadBalancer.
    message: ${path} can be set only when type is LoadBalancer
    help: Remove it, or set type to LoadBalancer.
    cases:
      - at: spec.allocateLoadBalancerNodePorts|loadBalancerClass
        assert: object.spec.type == 'LoadBalancer' || isLeftOver(key)
      - at:
          - spec.loadBalancerSourceRanges
          - metadata.annotations[service.beta.kubernetes.io/load-balancer-source-ranges]
        assert: object.spec.type == 'LoadBalancer'

  - id: service-source-ranges
    description: The clients of a load balancer are given as CIDR ranges.
    help: Write each as address/prefix, such as 203.0.113.0/24.
    cases:
      - at: spec.loadBalancerSourceRanges.*
        assert: isLegacyCIDR(self.trim())
        message: '"${self}" is not a CIDR range'
      - at: metadata.annotations[service.beta.kubernetes.io/load-balancer-source-ranges]
        when: self.trim() != '' && !has(object.spec.loadBalancerSourceRanges)
        each: self.split(',')
        assert: isLegacyCIDR(item.trim())
        message: '"${item.trim()}" is not a CIDR range'

  - id: service-load-balancer-class
    description: A load balancer class is a qualified name.
    at: spec.loadBalancerClass
    assert: isQualifiedName(self)
    message: '"${self}" is not a valid load balancer class'
    help: Use a name such as example.com/internal.

  - id: service-external-traffic
    description: The settings for outside traffic need a Service that gets some.
    cases:
      - at: spec.externalTrafficPolicy
        assert: isExposed(parent) || isLeftOver('externalTrafficPolicy')
        message: ${path} needs the type NodePort or LoadBalancer, or externalIPs
        help: Remove it. For traffic inside the cluster there is internalTrafficPolicy.
      - at: spec.healthCheckNodePort
        assert: needsHealthCheck(parent) || isLeftOver('healthCheckNodePort')
        message: ${path} needs the type LoadBalancer and the externalTrafficPolicy Local
        help: Remove it.

  - id: service-affinity-timeout
    description: A client sticks to a pod for at most a day.
    at: spec.sessionAffinityConfig.clientIP.timeoutSeconds
    when: object.spec.sessionAffinity == 'ClientIP'
    assert: self >= 1 && self <= 86400
    message: ${path} is ${self}, but must be from 1 to 86400
    help: Choose a value in that range.

  - id: service-traffic-distribution
    description: The traffic distribution is one that the server knows.
    at: spec.trafficDistribution
    cases:
      - assert: self in ['PreferClose', 'PreferSameZone', 'PreferSameNode']
        message: '"${self}" is not a traffic distribution'
        help: Use PreferClose or, from Kubernetes 1.34, PreferSameZone or PreferSameNode.
      - unlessGate: PreferSameTrafficDistribution
        assert: "!(self in ['PreferSameZone', 'PreferSameNode'])"
        message: ${self} needs the feature gate PreferSameTrafficDistribution, which is on from Kubernetes 1.34
        help: Use PreferClose.

  - id: service-topology-annotations
    description: The old and the new annotation for topology-aware routing agree.
    at: metadata.annotations[service.kubernetes.io/topology-mode]
    assert: parent[?'service.kubernetes.io/topology-aware-hints'].orValue(self) == self
    message: ${path} differs from the annotation service.kubernetes.io/topology-aware-hints
    help: Remove topology-aware-hints, which is deprecated.

  - id: service-cluster-ip-immutable
    description: A Service keeps its cluster address, and the address's family.
    operation: update
    at: spec
    let:
      keepsAddress: self.type != 'ExternalName' && oldSelf.type != 'ExternalName'
    field: clusterIP
    help: Restore it, or delete the Service and create it again.
    cases:
      - when: keepsAddress && has(oldSelf.clusterIP)
        assert: self.clusterIP == oldSelf.clusterIP
        message: ${path} cannot change from ${oldSelf.clusterIP} to ${self.clusterIP}
      - when: keepsAddress && !has(oldSelf.clusterIP)
        assert: "!isHeadless(self)"
        message: this Service was assigned an address, so it cannot become headless
      - when: keepsAddress && !has(oldSelf.clusterIP)
        severity: warning
        assert: "!has(self.clusterIP) || isHeadless(self)"
        message: this Service was assigned an address, and the update fails unless it is ${self.clusterIP}
      - when: keepsAddress && has(self.ipFamilies) && has(oldSelf.ipFamilies) && !isHeadless(self)
        assert: self.ipFamilies[0] == oldSelf.ipFamilies[0]
        field: ipFamilies[0]
        message: the first IP family cannot change from ${oldSelf.ipFamilies[0]}

  - id: service-load-balancer-immutable
    description: A load balancer keeps its class and its health check port.
    operation: update
    at: spec
    message: ${path} cannot change while the Service is a LoadBalancer
    help: Restore it, or delete the Service and create it again.
    cases:
      - when: self.type == 'LoadBalancer' && oldSelf.type == 'LoadBalancer'
        assert: self.?loadBalancerClass == oldSelf.?loadBalancerClass
        field: loadBalancerClass
      - when: >-
          needsHealthCheck(self) && needsHealthCheck(oldSelf)
          && has(self.healthCheckNodePort) && has(oldSelf.healthCheckNodePort)
        assert: self.healthCheckNodePort == oldSelf.healthCheckNodePort
        field: healthCheckNodePort
      - when: needsHealthCheck(self) && needsHealthCheck(oldSelf) && !has(oldSelf.healthCheckNodePort)
        severity: warning
        assert: "!has(self.healthCheckNodePort)"
        field: healthCheckNodePort
        message: this Service was assigned a health check port, and the update fails unless it is ${self.healthCheckNodePort}
