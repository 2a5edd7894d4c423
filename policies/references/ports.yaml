# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: Ports that a Service or its pods do not have.
source: kubernetes/kubernetes, pkg/api/v1/pod/util.go

let:
  servicesByIdentity: byIdentity(objects('', 'Service'))
  # The ports of sidecars that service meshes inject.
  injectedPorts: "['http-envoy-prom', 'linkerd-admin', 'linkerd-proxy', 'dapr-http', 'dapr-grpc', 'dapr-internal', 'dapr-metrics']"

functions:
  namedPortsOf:
    params: [pods]
    body: >-
      (mappingsIn(pods.spec.?containers) + mappingsIn(pods.spec.?initContainers))
        .map(c, mappingsIn(c.?ports).filter(port, has(port.name))).flatten()
  # Istio replaces a container whose image is `auto`, and a Rollout may take its pods from another workload.
  hidesPorts:
    params: [pods]
    body: "!has(pods.spec.containers) || mappingsIn(pods.spec.?containers).exists(c, c.?image.orValue('') == 'auto')"

rules:
  - id: target-port-name
    description: A Service's named targetPort is a port of the pods that it selects, or it gets no endpoints.
    severity: warning
    match: {apiVersion: v1, kind: Service}
    at: spec.ports.*.targetPort
    let:
      selector: object.spec.?selector.orValue({})
      selected: candidatesFor(selector).filter(pods, !pods.isHook && carries(pods, selector))
      protocol: parent.?protocol.orValue('TCP')
      names: namedPortsOf(selected[0]).map(port, port.name)
    # A chart's hooks and tests often carry its labels by accident.
    when: >-
      type(self) == string && isPortName(self) && !(self in injectedPorts)
      && object.spec.type != 'ExternalName' && candidatesFor(selector).exists(pods, !pods.isHook && carries(pods, selector))
    assert: >-
      candidatesFor(selector).exists(pods, carries(pods, selector) && (hidesPorts(pods)
        || namedPortsOf(pods).exists(port, port.name == self && port.?protocol.orValue('TCP') == protocol)))
    message: >-
      the pods of the ${selected[0].kind} ${selected[0].name} have no ${protocol} port named "${self}"${suggestion(self, names)}
    help: Give a container's port this name and protocol, or use the number.

  - id: backend-port
    description: A backend names a port that its Service has.
    severity: warning
    match: {part: ServiceBackend}
    let:
      services: servicesByIdentity[?'Service ' + targetNamespace + '/' + textIn(self.?name, '')].orValue([])
      ports: services[0].?spec.?ports.orValue([])
    # With `use-annotation`, the AWS load balancer controller reads an action from an annotation instead.
    when: >-
      (type(targetPort) == int || type(targetPort) == string && isPortName(targetPort) && targetPort != 'use-annotation')
      && size(services) > 0
    assert: >-
      services.exists(service, service.?spec.?type.orValue('') == 'ExternalName' || !service.?spec.?ports.hasValue()
        || service.spec.ports.exists(port, targetPort in [?port.?port, ?port.?name]))
    field: port
    message: the Service ${textIn(self.?name, '')} has no port ${toJson(targetPort)}
    help: >-
      Use a port of the Service, not of its pods:
      ${ports.map(port, string(port.port) + port.?name.optMap(name, ' (' + name + ')').orValue('')).join(', ')}.
