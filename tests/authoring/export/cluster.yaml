# Rules at the places where a cluster differs from manifests. See test_real_server.py.
apiVersion: policycheck/v1
kind: Policy
name: cluster
params: {labels: [team]}

rules:
  # Go writes some empty fields as null, "" or 0.
  - id: no-star
    match: {apiVersion: rbac.authorization.k8s.io/v1, kind: [Role, ClusterRole]}
    at: rules.*.verbs.*
    assert: self != '*'
  - id: has-rules
    match: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}
    assert: has(self.rules) == (self.metadata.name == 'reader')
  - id: service-name
    match: {apiVersion: apps/v1, kind: StatefulSet}
    at: spec.serviceName
    assert: self.endsWith('-headless')
  - id: whole-source
    match: {part: PodSpec}
    at: volumes.*.projected
    assert: size(self) == 2
  # These have an empty default, which rules do see.
  - id: sysctl-value
    match: {part: PodSpec}
    at: securityContext.sysctls.*
    assert: self.value != '0'
  - id: priority
    match: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    assert: self.value < 100
  - id: no-foreign-source
    match: {apiVersion: v1, kind: PersistentVolumeClaim}
    forbidden: spec.dataSource.apiGroup
  - id: projected
    match: {part: PodSpec}
    at: volumes.*.projected
    assert: self.?sources.orValue([]).all(each, !has(each.secret))
  - id: ports
    match: {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice}
    required: ports.*.port

  - id: labelled
    match:
      apiVersion: [v1, apps/v1]
      kind: [ConfigMap, StatefulSet]
      namespace: "!lab"
      exclude: [{name: "scratch-*"}, {kind: ConfigMap, labels: {temporary: "yes"}}]
    each: params.labels
    required: metadata.labels[${item}]
  - id: guarded
    match:
      apiVersion: v1
      kind: [ConfigMap, Namespace]
      namespaceSelector:
        matchLabels: {stage: prod}
        matchExpressions: [{key: audit, operator: NotIn, values: ["off"]}]
    forbidden: metadata.annotations[example.com/debug]
  - id: memory
    match: {part: Container, kind: "!DaemonSet"}
    required: resources.limits|requests.memory
  - id: registry
    match: {part: Container}
    at: image
    let: {image: parseImage(self)}
    assert: >-
      image.registry == 'registry.example.com' && (image.tag != '' || image.digest != '')
      || image.repository == 'library/busybox'
  - id: debug-image
    match: {apiVersion: v1, kind: Pod}
    at: spec.ephemeralContainers.*.image
    assert: self == 'busybox'
  - id: host
    match: {part: PodSpec, exclude: {name: agent}}
    forbidden: hostNetwork
  - id: kept
    match: {apiVersion: v1, kind: ConfigMap}
    operation: delete
    forbidden: metadata.labels.keep
    message: ${object.metadata.name} is kept
