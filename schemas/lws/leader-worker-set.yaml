# LeaderWorkerSet, leaderworkerset.x-k8s.io/v1, as of LWS 0.10.
$defs:
  LeaderWorkerSet:
    type: object
    properties:
      spec: {$ref: "#/$defs/Spec"}
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}

  # The CRD requires the strategy's type and the subdomain policy, but the webhook fills them in first.
  Spec:
    type: object
    required: [leaderWorkerTemplate]
    properties:
      replicas: {$ref: "builtin:embedded/common.yaml#/$defs/Count", maximum: 1000000, default: 1}
      leaderWorkerTemplate: {$ref: "#/$defs/Group"}
      startupPolicy: {type: string, enum: [LeaderCreated, LeaderReady], default: LeaderCreated}
      networkConfig:
        type: object
        properties:
          subdomainPolicy: {type: string, enum: [Shared, UniquePerReplica]}
      rolloutStrategy:
        type: object
        properties:
          type: {type: string, enum: [RollingUpdate], default: RollingUpdate}
          rollingUpdateConfiguration:
            type: object
            properties:
              maxUnavailable: {x-kubernetes-int-or-string: true, default: 1}
              maxSurge: {x-kubernetes-int-or-string: true, default: 0}
              partition: {$ref: "builtin:embedded/common.yaml#/$defs/Count", default: 0}

  Group:
    type: object
    required: [workerTemplate]
    properties:
      size: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1, default: 1}
      leaderTemplate: {$ref: "builtin:embedded/common.yaml#/$defs/PodTemplate"}
      workerTemplate: {$ref: "builtin:embedded/common.yaml#/$defs/PodTemplate"}
      restartPolicy:
        type: string
        enum: [RecreateGroupOnPodRestart, RecreateGroupAfterStart, None, Default]
        default: RecreateGroupOnPodRestart
      subGroupPolicy:
        type: object
        # The webhook fails without a size.
        required: [subGroupSize]
        properties:
          subGroupSize: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1}
          subGroupPolicyType: {type: string, enum: [LeaderWorker, LeaderExcluded], default: LeaderWorker}
      volumeClaimTemplates: {type: array, items: {$ref: "kubernetes:core.v1.PersistentVolumeClaim"}}
      persistentVolumeClaimRetentionPolicy: {$ref: "kubernetes:apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy"}
