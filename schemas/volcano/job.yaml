# Job, CronJob and JobTemplate, as of Volcano 1.15.
$defs:
  Job:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec: {$ref: "#/$defs/Spec"}

  CronJob:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [schedule, jobTemplate]
        properties:
          schedule: {type: string}
          timeZone: {type: string}
          suspend: {type: boolean}
          concurrencyPolicy: {type: string, enum: [Allow, Forbid, Replace]}
          startingDeadlineSeconds: {type: integer, minimum: 0}
          successfulJobsHistoryLimit: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
          failedJobsHistoryLimit: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
          jobTemplate:
            type: object
            properties:
              metadata: {$ref: "kubernetes:meta.v1.ObjectMeta"}
              spec: {$ref: "#/$defs/Spec"}

  JobTemplate:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec: {$ref: "#/$defs/Spec", required: []}

  JobFlow:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        properties:
          jobRetainPolicy: {type: string, enum: [delete, retain]}
          flows:
            type: array
            items:
              type: object
              required: [name]
              properties:
                name: {type: string}
                patch: {type: object, x-kubernetes-preserve-unknown-fields: true}
                dependsOn:
                  type: object
                  properties:
                    targets: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
                    probe: {type: object, x-kubernetes-preserve-unknown-fields: true}

  Spec:
    type: object
    # The webhook refuses a job without tasks.
    required: [tasks]
    properties:
      tasks: {type: array, minItems: 1, items: {$ref: "#/$defs/Task"}, x-kubernetes-patch-merge-key: name}
      queue: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain", default: default}
      schedulerName: {type: string, maxLength: 63}
      priorityClassName: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
      minAvailable: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
      minSuccess: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1}
      maxRetry: {$ref: "builtin:embedded/common.yaml#/$defs/Count", default: 3}
      ttlSecondsAfterFinished: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
      runningEstimate: {type: string}
      policies: {$ref: "#/$defs/Policies"}
      plugins: {type: object, additionalProperties: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}}
      networkTopology: {$ref: "#/$defs/NetworkTopology"}
      volumes:
        type: array
        items:
          type: object
          required: [mountPath]
          properties:
            mountPath: {type: string, minLength: 1}
            volumeClaimName: {type: string}
            volumeClaim: {$ref: "kubernetes:core.v1.PersistentVolumeClaimSpec"}

  Task:
    type: object
    properties:
      name: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'}
      replicas: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
      minAvailable: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
      maxRetry: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
      template: {$ref: "builtin:embedded/common.yaml#/$defs/PodTemplate"}
      policies: {$ref: "#/$defs/Policies"}
      topologyPolicy: {type: string, enum: [none, best-effort, restricted, single-numa-node]}
      dependsOn:
        type: object
        properties:
          name: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
          iteration: {type: string}
      partitionPolicy:
        type: object
        required: [totalPartitions, partitionSize]
        properties:
          totalPartitions: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1}
          partitionSize: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1}
          minPartitions: {$ref: "builtin:embedded/common.yaml#/$defs/Count", default: 0}
          networkTopology: {$ref: "#/$defs/NetworkTopology"}

  Policies:
    type: array
    items:
      type: object
      properties:
        action: {type: string}
        event: {$ref: "#/$defs/Event"}
        events: {type: array, items: {$ref: "#/$defs/Event"}}
        exitCode: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
        timeout: {type: string}

  # The CRD lists three more, which the webhook refuses.
  Event: {type: string, enum: ["*", PodPending, PodFailed, PodEvicted, TaskCompleted, TaskFailed, JobUpdated, Unknown]}

  NetworkTopology:
    type: object
    properties:
      mode: {type: string, enum: [hard, soft], default: hard}
      highestTierAllowed: {type: integer, minimum: 0}
      highestTierName: {type: string}
