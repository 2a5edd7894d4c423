# TrainJob and its runtimes, trainer.kubeflow.org/v1alpha1, as of Kubeflow Trainer 2.3.
$defs:
  TrainJob:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [runtimeRef]
        properties:
          suspend: {type: boolean}
          activeDeadlineSeconds: {type: integer, minimum: 1}
          managedBy:
            type: string
            enum: [trainer.kubeflow.org/trainjob-controller, kueue.x-k8s.io/multikueue]
            default: trainer.kubeflow.org/trainjob-controller
          runtimeRef:
            type: object
            required: [name]
            properties:
              name: {type: string, minLength: 1}
              kind: {type: string, default: ClusterTrainingRuntime}
              apiGroup: {type: string, default: trainer.kubeflow.org}
          trainer:
            type: object
            properties:
              image: {type: string}
              command: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
              args: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
              env: {$ref: "#/$defs/Env"}
              numNodes: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              # Earlier releases also took words, such as auto.
              numProcPerNode: {x-kubernetes-int-or-string: true}
              resourcesPerNode: {$ref: "builtin:embedded/common.yaml#/$defs/Resources"}
          initializer:
            type: object
            properties:
              dataset: {$ref: "#/$defs/Download"}
              model: {$ref: "#/$defs/Download"}
          runtimePatches:
            $ref: "builtin:embedded/common.yaml#/$defs/Keyed"
            x-kubernetes-list-map-keys: [manager]
            items:
              type: object
              required: [manager]
              properties:
                manager: {type: string}
                time: {type: string}
                trainingRuntimeSpec: {type: object}

  Download:
    type: object
    properties:
      storageUri: {type: string, pattern: '^([A-Za-z][-+.A-Za-z0-9]*://.+)?$'}
      secretRef: {$ref: "kubernetes:core.v1.LocalObjectReference"}
      env: {$ref: "#/$defs/Env"}

  Env: {$ref: "builtin:embedded/common.yaml#/$defs/ByName", items: {$ref: "kubernetes:core.v1.EnvVar"}}

  Runtime:
    type: object
    properties:
      spec:
        type: object
        properties:
          template:
            type: object
            properties:
              metadata: {$ref: "kubernetes:meta.v1.ObjectMeta"}
              spec: {$ref: "builtin:jobset/jobset.yaml#/$defs/Spec"}
          podGroupPolicy:
            type: object
            properties:
              coscheduling: {type: object, properties: {scheduleTimeoutSeconds: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}}}
              volcano: {type: object, properties: {networkTopology: {type: object}}}
          mlPolicy:
            type: object
            properties:
              numNodes: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              torch: {type: object}
              jax: {type: object}
              xgboost: {type: object}
              flux: {type: object, properties: {numProcPerNode: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1}}}
              mpi:
                type: object
                properties:
                  mpiImplementation: {type: string}
                  numProcPerNode: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
                  runLauncherAsNode: {type: boolean}
                  sshAuthMountPath: {type: string}
