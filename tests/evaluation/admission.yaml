# Each scenario: what a `policy` and its `binding` add to the usual (every resource, Deny), what else
# is `given`, the `old` object if any, and a list of new objects, each with its outcome. An object
# is a ConfigMap named demo unless it says otherwise. An outcome is "accept", "warn", "unchecked", or
# the path of the one error. Except where it is "unchecked", kube-apiserver 1.34.3 gives that verdict.

- name: the object as the server has it
  policy:
    validations:
      - expression: object.metadata.namespace == 'default' && has(object.metadata.uid) && has(object.metadata.creationTimestamp)
      - expression: "'kubectl.kubernetes.io/last-applied-configuration' in object.metadata.annotations"
      - expression: "!has(object.stringData) && object.data.a == 'aGk='"
      - expression: request.name == 'demo' && request.resource.resource == 'secrets' && !has(request.subResource)
      - expression: namespaceObject.metadata.labels == {'kubernetes.io/metadata.name':'default'}
  new: [[{kind: Secret, stringData: {a: hi}}, accept]]

- name: a cluster-scoped object has no namespace
  policy:
    validations: [{expression: "namespaceObject == null && !has(request.namespace) && !has(object.metadata.namespace)"}]
  new: [[{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: demo, namespace: default}}, accept]]

- name: a Namespace is selected by its own labels
  binding: {matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: demo, tier: a}}}}
  policy: {validations: [{expression: "request.namespace != 'demo'"}]}
  new:
    - [{kind: Namespace, metadata: {name: demo, labels: {tier: a}}}, ""]
    - [{kind: Namespace}, accept]
    - [{}, unchecked]

- name: other cluster-scoped objects pass any namespace selector
  binding: {matchResources: {namespaceSelector: {matchLabels: {tier: a}}}}
  new: [[{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}, ""]]

- name: a namespace is known by its name without being given
  binding:
    matchResources:
      namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]}
  new:
    - [{metadata: {name: demo, namespace: kube-system}}, accept]
    - [{}, ""]

- name: scope, names and subresources
  rules:
    - {resources: [configmaps/*], resourceNames: [one]}
    - {resources: ["*"], scope: Cluster}
    - {resources: [secrets/status]}
  new:
    - [{metadata: {name: one}}, ""]
    - [{}, accept]
    - [{kind: Secret}, accept]
    - [{kind: Namespace}, ""]

- name: the old object's labels select too
  binding: {matchResources: {objectSelector: {matchLabels: {keep: "yes"}}}}
  old: {metadata: {name: demo, labels: {keep: "yes"}}}
  new: [[{data: {a: b}}, ""]]

- name: policies are exempt from policies
  new:
    - - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicyBinding
        spec: {policyName: other, validationActions: [Deny]}
      - accept

- name: a rule for another version
  rules: [{apiGroups: [autoscaling], apiVersions: [v1]}]
  policy: {validations: [{expression: "object.spec.maxReplicas < 5 && object.apiVersion == 'autoscaling/v1' && request.requestKind.version == 'v2'"}]}
  new:
    - [&hpa {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 4, scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: a}}}, accept]
    - [{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 5, scaleTargetRef: *target}}, spec.maxReplicas]

- name: a rule for a field that only another version has
  rules: [{apiGroups: [autoscaling], apiVersions: [v1]}]
  policy: {validations: [{expression: has(object.spec.targetCPUUtilizationPercentage)}]}
  new: [[*hpa, unchecked]]

- name: an exact match takes no other version
  rules: [{apiGroups: [autoscaling], apiVersions: [v1]}]
  constraints: {matchPolicy: Exact}
  new: [[*hpa, accept]]

- name: a false condition outweighs an error
  policy:
    matchConditions:
      - {name: a, expression: object.data.a == 'x'}
      - {name: b, expression: "!has(object.immutable)"}
  new:
    - [{immutable: true}, accept]
    - [{}, "", in a match condition]

- name: Ignore skips a policy whose condition fails
  policy: {failurePolicy: Ignore, matchConditions: [{name: a, expression: object.data.a == 'x'}]}
  new:
    - [{}, accept]
    - [{data: {a: x}}, ""]

- name: Warn covers a failing condition
  binding: {validationActions: [Warn, Audit]}
  policy: {matchConditions: [{name: a, expression: object.data.a == 'x'}]}
  new: [[{}, warn]]

- name: Audit shows nothing
  binding: {validationActions: [Audit]}
  new: [[{}, accept]]

- name: a failing audit annotation denies
  binding: {validationActions: [Audit]}
  policy: {auditAnnotations: [{key: a, valueExpression: string(object.data.a)}]}
  new:
    - [{data: {a: x}}, accept]
    - [{data: {b: x}}, "data[a]"]

- name: variables are lazy, and may be tested
  policy:
    variables:
      - {name: broken, expression: object.nothing}
      - {name: a, expression: object.data.a}
      - {name: good, expression: "variables.a == 'x'"}
    validations:
      - expression: "variables.broken == 1 || has(variables.a) && variables.?a.hasValue()"
      - {expression: variables.good, messageExpression: "'a is ' + variables.a"}
  new:
    - [{data: {a: x}}, accept]
    - [{data: {a: z}}, "data[a]", a is z]

- name: the offending entry of a map
  policy:
    validations:
      - expression: "object.data.all(key, value, value != '')"
      - expression: "!object.data.exists(key, key.endsWith('.pem'))"
      - expression: "'owner' in object.data"
  new:
    - [{data: {owner: a, b: ""}}, "data[b]"]
    - [{data: {owner: a, tls.pem: x}}, "data[tls.pem]"]
    - [{data: {a: b}}, "data[owner]", "failed expression: 'owner' in object.data"]

- name: who asks is known only to a cluster
  policy:
    variables: [{name: may, expression: "authorizer.group('').resource('pods').check('get').allowed()"}]
    validations:
      - expression: "has(object.data) || object.nothing == 1 || variables.may"
      - expression: "!has(object.immutable) || request.userInfo.username == 'admin'"
      - expression: "!has(object.binaryData) && request.userInfo.username != '' || !has(object.binaryData)"
  new:
    - [{data: {a: b}}, accept]
    - [{}, unchecked]
    - [{data: {a: b}, immutable: true}, unchecked]
    - [{data: {a: b}, binaryData: {c: aGk=}}, "binaryData"]

- name: every selected parameter must pass
  policy: &limited
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations: [{expression: int(object.data.size) <= int(params.data.most)}]
  binding: {paramRef: {selector: {matchLabels: {limit: "yes"}}, parameterNotFoundAction: Allow}}
  given:
    - {metadata: {name: a, labels: {limit: "yes"}}, data: {most: "9"}}
    - {metadata: {name: b, labels: {limit: "yes"}}, data: {most: "5"}}
    - {metadata: {name: c}, data: {most: "1"}}
  new:
    - [{data: {size: "5"}}, accept]
    - [{data: {size: "6"}}, "data[size]"]
    - [{metadata: {name: demo, namespace: kube-system}, data: {size: "99"}}, accept]
    - [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}, "", gives no namespace]

- name: a missing parameter denies before any condition is tried
  policy: {<<: *limited, matchConditions: [{name: a, expression: "false"}]}
  binding: {validationActions: [Audit], paramRef: &missing {name: none, parameterNotFoundAction: Deny}}
  new: [[{}, "", there is no ConfigMap none in the namespace default]]

- name: Ignore excuses a missing parameter
  policy: {<<: *limited, failurePolicy: Ignore}
  binding: {paramRef: *missing}
  new: [[{}, accept]]

- name: without a reference the parameter is null
  policy: {<<: *limited, validations: [{expression: params == null}]}
  new: [[{}, accept]]

- name: without a kind the reference is ignored
  policy: {validations: [{expression: "true"}]}
  binding: {paramRef: *missing}
  new: [[{}, accept]]

- name: a cluster-scoped parameter has no namespace
  policy: {paramKind: {apiVersion: v1, kind: Namespace}, validations: [{expression: "true"}]}
  binding: {paramRef: {name: default, namespace: default, parameterNotFoundAction: Allow}}
  new: [[{}, "", which has none]]
