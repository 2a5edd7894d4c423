# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: runnable
description: Node ports that two Services ask for.
source: kubernetes/kubernetes, pkg/registry/core/service/portallocator
match: {apiVersion: v1, kind: Service}

let:
  # By namespace and number: the server hands a number out once, whatever the protocol.
  nodePortUsers: >-
    grouped(objects('', 'Service').map(service,
      nodePortsOf(service.?spec.orValue({})).map(port, [namespaceOf(service) + '/' + string(port), nameOf(service)])).flatten())

functions:
  nodePortsOf:
    params: [spec]
    body: >-
      !(spec.?type.orValue('') in ['NodePort', 'LoadBalancer']) ? []
      : spec.?ports.orValue([]).map(port, has(port.nodePort), port.nodePort) + [?spec.?healthCheckNodePort]

rules:
  - id: node-port-taken
    description: A node port belongs to one Service.
    # Should be an error, and across namespaces, where both are known to be deployed together.
    severity: warning
    at: [spec.ports.*.nodePort, spec.healthCheckNodePort]
    let:
      holder: nodePortUsers[?ownNamespace + '/' + string(self)][?0].orValue(nameOf(object))
    when: self in nodePortsOf(object.spec)
    assert: holder == nameOf(object)
    message: node port ${self} is also that of the Service ${holder}
    help: The server refuses whichever comes second. Choose another port, or leave it out to be given a free one.
