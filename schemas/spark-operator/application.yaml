# The kinds of sparkoperator.k8s.io/v1beta2.
$defs:
  SparkApplication:
    type: object
    required: [spec]
    properties:
      spec: {$ref: "#/$defs/Spec"}
      status: &free {type: object, x-kubernetes-preserve-unknown-fields: true}

  ScheduledSparkApplication:
    type: object
    required: [spec]
    properties:
      status: *free
      spec:
        type: object
        required: [schedule, template]
        properties:
          schedule: &text {type: string}
          timeZone: *text
          template: {$ref: "#/$defs/Spec"}
          suspend: &flag {type: boolean}
          concurrencyPolicy: *text
          successfulRunHistoryLimit: &number {type: integer}
          failedRunHistoryLimit: *number

  Spec:
    type: object
    required: [type, sparkVersion, mainApplicationFile, driver, executor]
    properties:
      # What runs
      type: {type: string, enum: [Java, Python, R, Scala]}
      mode: {type: string, enum: [client, cluster]}
      sparkVersion: *text
      pythonVersion: {type: string, enum: ["2", "3"]}
      mainApplicationFile: *text
      mainClass: *text
      arguments: &texts {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
      deps: *free
      proxyUser: *text
      sparkConf: &settings {$ref: "builtin:embedded/common.yaml#/$defs/StringMap"}
      sparkConfigMap: *text
      hadoopConf: *settings
      hadoopConfigMap: *text

      # Its pods
      image: *text
      imagePullPolicy: *text
      imagePullSecrets: *texts
      volumes: {type: array, items: {$ref: "kubernetes:core.v1.Volume"}}
      nodeSelector: *settings
      memoryOverheadFactor: *text
      batchScheduler: *text
      batchSchedulerOptions: *free
      dynamicAllocation: *free
      driverPodDisruptionBudget: *flag
      driver:
        $ref: "#/$defs/Pod"
        properties:
          podName: *text
          kubernetesMaster: *text
          serviceAnnotations: *settings
          serviceLabels: *settings
      executor:
        $ref: "#/$defs/Pod"
        properties:
          instances: &positive {type: integer, minimum: 1}
          deleteOnTermination: *flag

      # Its life, and how it is reached
      suspend: *flag
      failureRetries: *number
      retryInterval: *number
      timeToLiveSeconds: *number
      restartPolicy:
        type: object
        properties:
          type: {type: string, enum: [Always, Never, OnFailure]}
          onFailureRetries: &count {type: integer, minimum: 0}
          onSubmissionFailureRetries: *count
          onFailureRetryInterval: *positive
          onSubmissionFailureRetryInterval: *positive
      monitoring: *free
      sparkUIOptions: *free
      driverIngressOptions:
        type: array
        items:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          # It is the webhook that demands the last.
          required: [servicePort, servicePortName, ingressURLFormat]
          properties:
            servicePort: *number
            servicePortName: *text
            ingressURLFormat: {type: string, minLength: 1}

  Pod:
    type: object
    properties:
      cores: *positive
      coreRequest: *text
      coreLimit: *text
      memory: *text
      memoryLimit: *text
      memoryOverhead: *text
      gpu:
        type: object
        required: [name, quantity]
        properties:
          name: *text
          quantity: *number

      image: *text
      javaOptions: *text
      env: {type: array, items: {$ref: "kubernetes:core.v1.EnvVar"}}
      envFrom: {type: array, items: {$ref: "kubernetes:core.v1.EnvFromSource"}}
      envVars: *settings
      envSecretKeyRefs: *free
      configMaps: &entries {type: array, items: *free}
      secrets: *entries
      ports: *entries
      volumeMounts: {type: array, items: {$ref: "kubernetes:core.v1.VolumeMount"}}
      lifecycle: {$ref: "kubernetes:core.v1.Lifecycle"}
      securityContext: {$ref: "kubernetes:core.v1.SecurityContext"}

      template: *free
      labels: *settings
      annotations: *settings
      sidecars: &containers {type: array, items: {$ref: "kubernetes:core.v1.Container"}}
      initContainers: *containers
      serviceAccount: *text
      podSecurityContext: {$ref: "kubernetes:core.v1.PodSecurityContext"}
      shareProcessNamespace: *flag
      terminationGracePeriodSeconds: *number
      hostNetwork: *flag
      hostAliases: *entries
      dnsConfig: {$ref: "kubernetes:core.v1.PodDNSConfig"}
      schedulerName: *text
      priorityClassName: *text
      nodeSelector: *settings
      affinity: {$ref: "kubernetes:core.v1.Affinity"}
      tolerations: {type: array, items: {$ref: "kubernetes:core.v1.Toleration"}}
