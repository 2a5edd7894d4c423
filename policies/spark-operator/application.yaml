# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: spark-operator
description: The applications of Kubeflow's Spark Operator, and their pods.
source: kubeflow/spark-operator v2.5.2, internal/webhook
component: spark-operator
uses: [kubernetes]
match: {part: SparkApplicationSpec}

kinds:
  - apiVersion: &spark sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    rewritten: true
    schema: builtin:spark-operator/application.yaml#/$defs/SparkApplication
  - apiVersion: *spark
    kind: ScheduledSparkApplication
    rewritten: true
    schema: builtin:spark-operator/application.yaml#/$defs/ScheduledSparkApplication

parts:
  SparkApplicationSpec:
    - {apiVersion: *spark, kind: SparkApplication, at: spec}
    - {apiVersion: *spark, kind: ScheduledSparkApplication, at: spec.template}

  # Spark makes the pods, and the operator's webhook then adds these to them.
  PodTemplate:
    - {part: SparkApplicationSpec, at: driver|executor.template, incomplete: true}
  Container:
    - {part: SparkApplicationSpec, at: driver|executor.sidecars|initContainers.*, incomplete: true}
  Volume:
    - {part: SparkApplicationSpec, at: volumes.*, incomplete: true}
  Toleration:
    - {part: SparkApplicationSpec, at: driver|executor.tolerations.*}

rules:
  - id: name
    description: An application's name is that of a Service too.
    match: {apiVersion: *spark, kind: [SparkApplication, ScheduledSparkApplication]}
    requires: {spark-operator: ">=2.4.0"}
    at: metadata.name
    assert: is1035Label(self)
    message: '"${self}" cannot name a ${object.kind}'
    help: Use at most 63 lower-case letters, digits and dashes, and start with a letter.

  - id: node-selector
    description: Nodes are selected for the whole application, or for the driver and the executors.
    at: driver|executor.nodeSelector
    assert: size(self) == 0 || size(root.?nodeSelector.orValue({})) == 0
    pointAt: key
    message: ${path} cannot go with a nodeSelector of the whole application
    help: Give the driver and the executor a nodeSelector each, and remove the application's.

  - id: pod-template
    description: Spark takes pod templates from 3.0 on.
    at: driver|executor.template
    assert: "!root.sparkVersion.matches('^v?[0-2]([.]|$)')"
    pointAt: key
    message: a pod template needs Spark 3.0.0 or later, but sparkVersion is ${root.sparkVersion}
    help: Use a later Spark, or the fields beside template.

  - id: driver-ingress
    description: Each ingress of the driver has a port and an address of its own.
    unique: self
    message: ${self} is already used at ${first}
    help: Change or remove one of the two entries.
    cases:
      - at: driverIngressOptions.*.servicePort
      - at: driverIngressOptions.*.ingressURLFormat

  - id: reserved-setting
    description: From 2.5.2 on, the operator keeps Spark's master, images and credentials to itself.
    requires: {spark-operator: ">=2.5.2"}
    at: sparkConf.*
    assert: >-
      !key.matches(r'^spark\.(master|kubernetes\.(driver\.master|((driver|executor)\.)?container\.image))$')
      && !key.matches(r'^spark\.kubernetes\.authenticate\.((driver|executor)\.)?oauthToken(File)?$')
      && !key.matches(r'^spark\.kubernetes\.authenticate\.(driver|executor)\.serviceAccountName$')
    pointAt: key
    message: the operator refuses ${key} in sparkConf from 2.5.2 on
    help: Remove it. An image and a serviceAccount have fields of their own.
    cases:
      - when: "'spark-operator' in versions"
      - {when: "!('spark-operator' in versions)", severity: warning}

  - id: gpu-name
    description: A GPU is asked for by the name of an extended resource.
    at: driver|executor.gpu.name
    when: self != '' && parent.quantity > 0
    assert: self.contains('/')
    message: '"${self}" is not the name of a resource, so no pod can be created'
    help: Write it with its vendor's domain, as in nvidia.com/gpu.

  - id: mount-volume
    description: The operator leaves out a mount whose volume the application lacks.
    severity: warning
    at: driver|executor.volumeMounts.*.name
    let:
      volumes: byField(root.?volumes.orValue([]), 'name')
    assert: self in volumes
    message: the application has no volume "${self}", so nothing is mounted${suggestion(self, volumes)}
    help: Add it to the volumes of the application.
