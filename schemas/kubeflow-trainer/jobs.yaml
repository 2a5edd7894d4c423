# The jobs of Training Operator 1.9, and the MPIJob of MPI Operator 0.8 (v2beta1).
$defs:
  PyTorchJob:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [pytorchReplicaSpecs]
        properties:
          pytorchReplicaSpecs: {$ref: "#/$defs/Roles"}
          runPolicy: {$ref: "#/$defs/RunPolicy"}
          nprocPerNode: {type: string}
          elasticPolicy:
            type: object
            properties:
              minReplicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              maxReplicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              maxRestarts: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              nProcPerNode: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              metrics: {$ref: "builtin:embedded/common.yaml#/$defs/Metrics"}
              standalone: {type: boolean}
              rdzvBackend: {type: string}
              rdzvHost: {type: string}
              rdzvPort: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              rdzvId: {type: string}
              rdzvConf: {type: array, items: {type: object, properties: {key: {type: string}, value: {type: string}}}}

  TFJob:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [tfReplicaSpecs]
        properties:
          tfReplicaSpecs: {$ref: "#/$defs/Roles"}
          runPolicy: {$ref: "#/$defs/RunPolicy"}
          successPolicy: {type: string}
          enableDynamicWorker: {type: boolean}

  XGBoostJob:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [xgbReplicaSpecs]
        properties:
          xgbReplicaSpecs: {$ref: "#/$defs/Roles"}
          runPolicy: {$ref: "#/$defs/RunPolicy"}

  JAXJob:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [jaxReplicaSpecs]
        properties:
          jaxReplicaSpecs: {$ref: "#/$defs/Roles"}
          runPolicy: {$ref: "#/$defs/RunPolicy"}

  PaddleJob:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [paddleReplicaSpecs]
        properties:
          paddleReplicaSpecs: {$ref: "#/$defs/Roles"}
          runPolicy: {$ref: "#/$defs/RunPolicy"}
          elasticPolicy:
            type: object
            properties:
              minReplicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              maxReplicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              maxRestarts: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              metrics: {$ref: "builtin:embedded/common.yaml#/$defs/Metrics"}

  MPIJobV1:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        $ref: "#/$defs/MPISpec"
        properties:
          cleanPodPolicy: {type: string}
          mainContainer: {type: string}

  MPIJobV2beta1:
    type: object
    # The operator refuses a job without one.
    required: [spec]
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        $ref: "#/$defs/MPISpec"
        properties:
          mpiImplementation: {type: string, enum: [OpenMPI, Intel, MPICH]}
          launcherCreationPolicy: {type: string}
          runLauncherAsWorker: {type: boolean}
          sshAuthMountPath: {type: string}

  MPISpec:
    type: object
    required: [mpiReplicaSpecs]
    properties:
      mpiReplicaSpecs: {$ref: "#/$defs/Roles"}
      runPolicy: {$ref: "#/$defs/RunPolicy"}
      slotsPerWorker: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}

  Roles:
    type: object
    additionalProperties:
      type: object
      properties:
        replicas: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
        restartPolicy: {type: string}
        template: {$ref: "builtin:embedded/common.yaml#/$defs/PodTemplate"}

  RunPolicy:
    type: object
    properties:
      suspend: {type: boolean}
      managedBy: {type: string}
      cleanPodPolicy: {type: string}
      backoffLimit: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
      activeDeadlineSeconds: {type: integer}
      ttlSecondsAfterFinished: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
      schedulingPolicy:
        type: object
        properties:
          queue: {type: string}
          priorityClass: {type: string}
          minAvailable: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
          minResources: {type: object, additionalProperties: {format: quantity}}
          scheduleTimeoutSeconds: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
