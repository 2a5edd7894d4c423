# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: runnable
description: Node ports that two Services ask for.
source: kubernetes/kubernetes, pkg/registry/core/service/portallocator
match: {apiVersion: v1, kind: Service}

let:
  # By number: the server hands a number out once, whatever the protocol.
  nodePortUsers: >-
    grouped(objects('', 'Service').map(service,
      nodePortsOf(service.?spec.orValue({})).map(port, [string(port), service])).flatten())

functions:
  nodePortsOf:
    params: [spec]
    body: >-
      !(spec.?type.orValue('') in ['NodePort', 'LoadBalancer']) ? []
      : spec.?ports.orValue([]).map(port, has(port.nodePort), port.nodePort) + [?spec.?healthCheckNodePort]

rules:
  - id: node-port-taken
    description: A node port belongs to one Service.
    at: [spec.ports.*.nodePort, spec.healthCheckNodePort]
    let:
      users: nodePortUsers[?string(self)].orValue([])
      holder: users.filter(user, isDeployedWith(user))[?0].orValue(object)
      # Where nothing says that both are deployed, a shared namespace at least suggests it.
      neighbour: users.filter(user, namespaceOf(user) == ownNamespace)[?0].orValue(object)
      isHolder: nameOf(holder) == nameOf(object) && namespaceOf(holder) == ownNamespace
    when: self in nodePortsOf(object.spec)
    help: The server refuses whichever comes second. Choose another port, or leave it out to be given a free one.
    cases:
      - assert: isHolder
        message: node port ${self} is also that of the Service ${nameOf(holder)}
      - severity: warning
        assert: "!isHolder || nameOf(neighbour) == nameOf(object)"
        message: node port ${self} is also that of the Service ${nameOf(neighbour)}
