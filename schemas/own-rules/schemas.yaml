# The ids that are made from a name: of a policy, a CRD or an admission policy.

"*/unknown-field":
  description: Every field is one that the kind's schema has.
  bad: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: 80, targetport: 8080}]
  good: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: 80, targetPort: 8080}]

"*/field-type":
  description: Every value has the type that the schema gives it.
  bad: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: "80"}]
  good: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: 80}]

"*/required-field":
  description: No field that the schema requires is missing.
  bad: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{name: http}]
  good: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{name: http, port: 80}]

"*/field-value":
  description: Every value keeps to the schema's choices, bounds, patterns and formats.
  bad: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: 80, protocol: HTTP}]
  good: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      ports: [{port: 80, protocol: TCP}]

"*/repeated-key":
  description: No two items of a list have the same key, which server-side apply refuses.
  bad: |
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: web}
    secrets: [{name: token}, {name: token}]
  good: |
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: web}
    secrets: [{name: token}]

"*/null-field":
  description: No field is null where server-side apply would refuse that.
  severity: warning
  bad: |
    # in the cluster
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          schema:
            openAPIV3Schema:
              properties:
                size: {type: integer}
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: one}
    size: null
  good: |
    # in the cluster
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          schema:
            openAPIV3Schema:
              properties:
                size: {type: integer}
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: one}
    size: 3

"*/served-version":
  description: The CRD serves the object's version, and has not deprecated it.
  bad: |
    # in the cluster
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          schema:
            openAPIV3Schema:
              properties:
                size: {type: integer}
    ---
    apiVersion: example.com/v2
    kind: Widget
    metadata: {name: one}
  good: |
    # in the cluster
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          schema:
            openAPIV3Schema:
              properties:
                size: {type: integer}
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: one}

"crd/*":
  bad: |
    # in the cluster
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          schema:
            openAPIV3Schema:
              properties:
                size: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: one}
    size: 0
  good: |
    # in the cluster
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          schema:
            openAPIV3Schema:
              properties:
                size: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: one}
    size: 3

"admission/*":
  bad: |
    # in the cluster
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: has-data}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
      validations: [{expression: has(object.data)}]
    ---
    # in the cluster
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: has-data}
    spec: {policyName: has-data, validationActions: [Deny]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
  good: |
    # in the cluster
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: has-data}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
      validations: [{expression: has(object.data)}]
    ---
    # in the cluster
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: has-data}
    spec: {policyName: has-data, validationActions: [Deny]}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: fast}

"*/parts":
  bad: |
    # in a policy
    parts:
      Settings:
        - {kind: ConfigMap, when: "self.immutable"}
    rules:
      - {id: named, match: {part: Settings}, assert: has(self.metadata)}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
  good: |
    # in a policy
    parts:
      Settings:
        - {kind: ConfigMap, when: "self.?immutable.orValue(false)"}
    rules:
      - {id: named, match: {part: Settings}, assert: has(self.metadata)}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}

"*/defaults":
  bad: |
    # in a policy
    defaults:
      - {match: {kind: ConfigMap}, field: data.copy, value: "self.data.mode"}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
  good: |
    # in a policy
    defaults:
      - {match: {kind: ConfigMap}, field: data.copy, value: "self.?data.?mode.orValue(null)"}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
