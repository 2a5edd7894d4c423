# case: a structural schema
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          anyOf: [{properties: {size: {minimum: 1}}}, {required: [port]}]
          x-kubernetes-validations:
            - rule: self.metadata.name != 'all'
            - rule: |
                !has(self.size) ||
                self.size < 9
              message: too large
              messageExpression: "'%d is too large'.format([self.size])"
              fieldPath: .size
          properties:
            kind: {type: string}
            metadata: {type: object, properties: {name: {type: string, pattern: "^[a-z]+$"}}}
            size: {type: integer, default: 1, maximum: 9, nullable: true}
            port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
            share: {x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}]}
            anything: {x-kubernetes-preserve-unknown-fields: true}
            labels: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
            open: {type: object, properties: {a: {type: string}}, additionalProperties: true}
            choice: {type: object, oneOf: [{required: [a], additionalProperties: false}]}
            zones: {type: array, x-kubernetes-list-type: set, items: {type: string}}
            template:
              type: object
              x-kubernetes-embedded-resource: true
              properties: {metadata: {type: object}}
            ports:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [number, protocol]
              items:
                type: object
                required: [number]
                properties:
                  number: {type: integer}
                  protocol: {type: string, default: TCP}
                  weight:
                    type: integer
                    x-kubernetes-validations: [{rule: "self >= oldSelf.orValue(0)", optionalOldSelf: true}]
---
# case: types and keywords
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            untyped: {description: a}  # expect: crd-schema-type
            misnamed: {type: int}  # expect: crd-schema-type
            bare: {type: array}  # expect: crd-schema-type
            tuple: {type: array, items: [{type: string}]}  # expect: crd-schema-type
            linked: {type: object, $ref: "#/a"}  # expect: crd-schema-keyword
            distinct: {type: array, items: {type: string}, uniqueItems: true}  # expect: crd-schema-keyword
            pruned: {type: object, x-kubernetes-preserve-unknown-fields: false}  # expect: crd-schema-keyword
            closed:
              type: object
              properties: {a: {type: string}}
              additionalProperties: false  # expect: crd-schema-map-or-object
            ahead: {type: string, pattern: "^(?!a)"}  # expect: crd-schema-pattern
            either:
              x-kubernetes-int-or-string: true  # expect: crd-schema-int-or-string
              x-kubernetes-preserve-unknown-fields: true
            hollow: {type: object, x-kubernetes-embedded-resource: true}  # expect: crd-schema-resource
            kind: {type: integer}  # expect: crd-schema-resource
---
# case: the root
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          nullable: true  # expect: crd-schema-root
          minProperties: 1  # expect: crd-schema-root
          properties:
            apiVersion: {type: string, default: v1}  # expect: crd-schema-root
            metadata:
              type: object
              description: a  # expect: crd-schema-root
              properties:
                labels: {type: object}  # expect: crd-schema-root
---
# case: alternatives
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          oneOf:
            - properties: {other: {minimum: 1}}  # expect: crd-schema-constraint
          properties:
            size:
              type: integer
              anyOf:
                - type: integer  # expect: crd-schema-constraint
                - not: {description: a}  # expect: crd-schema-constraint
---
# case: lists
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            odd: {type: array, items: {type: string}, x-kubernetes-list-type: bag}  # expect: crd-schema-merge-type
            text: {type: string, x-kubernetes-map-type: atomic}  # expect: crd-schema-merge-type
            holes: {type: array, x-kubernetes-list-type: set, items: {type: string, nullable: true}}  # expect: crd-schema-set
            records: {type: array, x-kubernetes-list-type: set, items: {type: object}}  # expect: crd-schema-set
            keyless: {type: array, x-kubernetes-list-type: map, items: {type: object}}  # expect: crd-schema-list-keys
            ports:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys:
                - name  # expect: crd-schema-list-keys "must be required"
                - other  # expect: crd-schema-list-keys "not a scalar"
              items: {type: object, properties: {name: {type: string}}}
---
# case: defaults
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: integer, maximum: 9, default: 10}  # expect: crd-schema-default "at most 9"
            a.b: {type: object, default: {c: 1}}  # expect: crd-schema-default "not a known field"
            outer:
              type: object
              default: {}  # expect: crd-schema-default "inner in the default is required"
              required: [inner]
              properties: {inner: {type: integer, default: 1}}
            even:
              type: integer
              default: 1  # expect: crd-schema-default "breaks the rule"
              x-kubernetes-validations: [{rule: self % 2 == 0}]
---
# case: rules
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - rule: self.sise > 0  # expect: crd-rule-expression "has no field sise"
            - rule: self.size  # expect: crd-rule-expression "must be bool"
            - rule: self.names.all(a, self.names.exists_one(b, a == b))  # expect: crd-rule-expression "cost"
            - {rule: "true", messageExpression: self.size}  # expect: crd-rule-expression "must be string"
            - {rule: "true", optionalOldSelf: true}  # expect: crd-rule-expression
            - {rule: " "}  # expect: crd-rule-form
            - {rule: "true", message: "a\nb"}  # expect: crd-rule-form
            - {rule: "true ||\nfalse"}  # expect: crd-rule-form "needs a message"
            - {rule: "true", fieldPath: ".names[0]"}  # expect: crd-rule-form
          properties:
            size: {type: integer}
            names: {type: array, items: {type: string}}
            sizes:
              type: array
              items:
                type: integer
                x-kubernetes-validations: [{rule: self == oldSelf}]  # expect: crd-rule-expression "no keys"
            anything:
              x-kubernetes-preserve-unknown-fields: true
              x-kubernetes-validations: [{rule: "true"}]  # expect: crd-rule-expression "no fixed type"
---
# case: even empty dependencies are refused
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: widgets, kind: Widget}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, dependencies: {}}  # expect: crd-schema-keyword
---
# case: no default is a multiple of zero, and a typed int-or-string goes by its type
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: widgets, kind: Widget}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: integer, multipleOf: 0, default: 4}  # expect: crd-schema-default
            spec:
              type: object
              default: {weight: 0.5}
              properties: {weight: {type: number, x-kubernetes-int-or-string: true}}
---
# case: what the root's constraints test is declared, at any depth
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            rules: {type: array, items: {type: object, properties: {host: {type: string}}}}
            name: {type: string}
          anyOf:
            - properties:
                rules:
                  items:
                    not:
                      properties:
                        host: {minLength: 9}
                        port: {minimum: 1}  # expect: crd-schema-constraint
                name:
                  items: {minLength: 1}  # expect: crd-schema-constraint
---
# case: the metadata of an embedded resource
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            sound:
              type: object
              x-kubernetes-embedded-resource: true
              properties:
                apiVersion: {type: string, default: apps/v1}
                kind: {type: string, default: Deployment}
                metadata:
                  type: object
                  default: {labels: {app: web}}
                  properties: {name: {type: string, default: A_b}}
            faulty:
              type: object
              x-kubernetes-embedded-resource: true
              properties:
                apiVersion: {type: string, default: a/b/c}  # expect: crd-schema-resource-metadata
                kind: {type: string, default: a b}  # expect: crd-schema-resource-metadata
                metadata:
                  type: object
                  default: {namespace: Shop}  # expect: crd-schema-resource-metadata
                  properties:
                    name: {type: string, default: a/b}  # expect: crd-schema-resource-metadata
                    labels:
                      type: object
                      additionalProperties: {type: string, default: a}  # expect: crd-schema-resource-metadata
                    inner:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-embedded-resource: true  # expect: crd-schema-resource-metadata
---
# case: rules for the entries of what is no object
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "true"}]
          properties:
            tags:
              type: object
              additionalProperties: {type: string, x-kubernetes-validations: [{rule: "true"}]}
            name:
              type: string
              additionalProperties: {type: string, x-kubernetes-validations: [{rule: "true"}]}  # expect: crd-rule-place
