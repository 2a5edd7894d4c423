# What only some ways of applying refuse, and the remedy that the help gives.
#
#   way      how the cases are applied
#   base     the object; `old`, `new` and each step of `remedy` are JSON merge patches to it, in which NULL is a written null
#   help     words of the help
#   remedy   the steps that it asks for; `way` in a step applies that one otherwise

crd:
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
            properties:
              spec:
                type: object
                required: [size]
                properties:
                  size: {type: integer, nullable: true}
                  tags: {type: object, additionalProperties: {type: string}}
              status: {type: object, properties: {ready: {type: boolean}}}

bases:
  - &pods {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
  - &deployment {apiVersion: apps/v1, kind: Deployment, spec: {selector: {matchLabels: {app: web}}, template: *pods}}
  - &statefulSet {<<: *deployment, kind: StatefulSet}
  - &job {apiVersion: batch/v1, kind: Job, spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}}}
  - &service {apiVersion: v1, kind: Service}
  - &configMap {apiVersion: v1, kind: ConfigMap, data: {a: b}}
  - &secret {apiVersion: v1, kind: Secret, type: kubernetes.io/tls, stringData: {tls.crt: a, tls.key: b}}
  - &widget {apiVersion: example.com/v1, kind: Widget, spec: {size: 1}}

cases:
  repeated-variable:
    way: server
    base: *deployment
    new: {spec: {template: {spec: {containers: [{name: app, image: "app:1", env: [{name: A}, {name: A}]}]}}}}
    help: Remove one of the two
    remedy: [{spec: {template: {spec: {containers: [{name: app, image: "app:1", env: [{name: A}]}]}}}}]
  null-item:
    way: server
    base: *deployment
    new: {spec: {template: {spec: {imagePullSecrets: [{name: a}, null]}}}}
    help: remove it
    remedy: [{spec: {template: {spec: {imagePullSecrets: [{name: a}]}}}}]
  null-limit:
    way: server
    base: *deployment
    new: {spec: {template: {spec: {containers: [{name: app, image: "app:1", resources: {requests: {cpu: 1}, limits: {cpu: "NULL"}}}]}}}}
    help: leave the entry out
    remedy: [{spec: {template: {spec: {containers: [{name: app, image: "app:1", resources: {requests: {cpu: 1}, limits: {}}}]}}}}]
  null-in-a-selector:
    way: replace
    base: *deployment
    old: {}
    new: {spec: {selector: {matchLabels: {tier: "NULL"}}, template: {metadata: {labels: {tier: "NULL"}}}}}
    help: Restore the selector
    remedy: [{}]
  unknown-null-field:
    way: server
    base: *deployment
    new: {spec: {annotations: "NULL"}}
    help: emove it
    remedy: [{}]
  managed-fields:
    way: server
    base: *configMap
    new: {metadata: {managedFields: [{manager: kubectl, operation: Update}]}}
    help: Remove it
    remedy: [{}]
  too-large:
    way: client
    base: *configMap
    new: &large {data: {a: LARGE}}
    help: Apply it server-side
    remedy: [{<<: *large, way: server}]
  null-certificate:
    way: client
    base: *secret
    new: {stringData: {tls.crt: "NULL"}}
    help: Add the key
    remedy: [{}]
  null-in-a-custom-resource:
    way: server
    base: *widget
    old: {spec: {tags: {a: b}}}
    new: {spec: {tags: "NULL"}}
    help: remove it
    remedy: [{}]
  emptied-mapping:
    way: server
    base: *widget
    old: {spec: {tags: {a: b}}}
    new: {spec: {tags: {}}}
    help: remove it
    remedy: [{}]
  required-null:
    way: client
    base: *widget
    new: &nullSize {spec: {size: "NULL"}}
    help: server-side
    remedy: [{<<: *nullSize, way: server}]
  wrong-type-in-status:
    way: server
    base: *widget
    new: {status: {ready: "yes"}}
    help: emove status
    remedy: [{}]
  recreate:
    way: server
    base: *deployment
    old: {}
    new: &recreate {spec: {strategy: {type: Recreate}}}
    help: first apply a change that writes all its fields out
    remedy: [{spec: {strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}}}, *recreate]
  on-delete-server-side:
    way: server
    base: *statefulSet
    old: {}
    new: &withNull {spec: {updateStrategy: {type: OnDelete, rollingUpdate: "NULL"}}}
    help: first apply a change that writes all its fields out
    remedy: [{spec: {updateStrategy: {rollingUpdate: {partition: 0}}}}, &onDelete {spec: {updateStrategy: {type: OnDelete}}}]
  on-delete-client-side:
    way: client
    base: *statefulSet
    old: {}
    new: *onDelete
    help: "write `rollingUpdate: null`"
    remedy: [*withNull]
  volume-gains-a-source:
    way: server
    base: *deployment
    old: {spec: {template: {spec: {volumes: [{name: data}]}}}}
    new: {spec: {template: {spec: {volumes: [{name: data, configMap: {name: a}}]}}}}
    help: another name
    remedy: [{spec: {template: {spec: {volumes: [{name: config, configMap: {name: a}}]}}}}]
  one-of-two-ports-goes:
    way: client
    base: *service
    old: {spec: {ports: [&tcp {name: tcp, port: 53, protocol: TCP}, {name: udp, port: 53, protocol: UDP}]}}
    new: {spec: {ports: [*tcp]}}
    help: --server-side
    remedy: [{spec: {ports: [*tcp]}, way: server}]
  stored-item-without-a-key:
    way: client
    base: *deployment
    old: {spec: {template: {spec: {imagePullSecrets: [{name: ""}]}}}}
    new: &bumped {spec: {template: {spec: {imagePullSecrets: [{name: ""}], containers: [{name: app, image: "app:2"}]}}}}
    help: --server-side, the first time with --force-conflicts
    remedy: [{<<: *bumped, way: forced}]
  null-label-in-a-claim-template:
    way: client
    base: *statefulSet
    old: &claims
      spec:
        volumeClaimTemplates:
          - {metadata: {name: data, labels: {a: "NULL"}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    new: *claims
    help: create it again
    remedy: [{<<: *claims, way: recreate}]
  job-replaced:
    way: replace
    base: *job
    old: {}
    new: {}
    help: deleted and created
    remedy: [{way: recreate}]
  certificate-removed:
    way: replace
    base: *secret
    old: {}
    new: {stringData: {tls.crt: null}}
    help: Add the key
    remedy: [{}]
