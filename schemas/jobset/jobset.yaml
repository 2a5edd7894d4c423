# JobSet, jobset.x-k8s.io/v1alpha2, as of JobSet 0.12. Kubeflow's runtimes embed its Spec.
$defs:
  JobSet:
    type: object
    properties:
      spec: {$ref: "#/$defs/Spec"}
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}

  Spec:
    type: object
    properties:
      replicatedJobs: {$ref: "builtin:embedded/common.yaml#/$defs/ByName", items: {$ref: "#/$defs/ReplicatedJob"}}
      suspend: {type: boolean}
      managedBy: {type: string}
      ttlSecondsAfterFinished: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
      network:
        type: object
        properties:
          subdomain: {type: string}
          enableDNSHostnames: {type: boolean}
          publishNotReadyAddresses: {type: boolean}
      coordinator:
        type: object
        required: [replicatedJob]
        properties:
          replicatedJob: {type: string}
          jobIndex: {type: integer}
          podIndex: {type: integer}
      startupPolicy:
        type: object
        required: [startupPolicyOrder]
        properties:
          startupPolicyOrder: {type: string, enum: [AnyOrder, InOrder]}
      successPolicy:
        type: object
        required: [operator]
        properties:
          operator: {type: string, enum: [All, Any]}
          targetReplicatedJobs: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
      failurePolicy:
        type: object
        properties:
          maxRestarts: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
          restartStrategy: {type: string, enum: [Recreate, BlockingRecreate, InPlaceRestart], default: Recreate}
          rules: {type: array, items: {$ref: "#/$defs/FailureRule"}}
      volumeClaimPolicies: {type: array, maxItems: 50, items: {$ref: "#/$defs/ClaimPolicy"}}

  ReplicatedJob:
    type: object
    required: [name, template]
    properties:
      name: {type: string}
      groupName: {type: string, default: default}
      replicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int", default: 1}
      template:
        $ref: kubernetes:batch.v1.JobTemplateSpec
        properties:
          spec:
            $ref: kubernetes:batch.v1.JobSpec
            properties:
              template: {$ref: "builtin:embedded/common.yaml#/$defs/PodTemplate"}
      dependsOn:
        $ref: "builtin:embedded/common.yaml#/$defs/ByName"
        maxItems: 5
        items:
          type: object
          required: [name, status]
          properties:
            name: {type: string}
            status: {type: string, enum: [Ready, Complete]}

  # The CRD requires a name too, but the webhook fills it in first.
  FailureRule:
    type: object
    required: [action]
    properties:
      name: {type: string}
      action:
        type: string
        enum: [FailJobSet, RestartJobSet, RestartJobSetAndIgnoreMaxRestarts, RestartJob, RestartJobAndIgnoreMaxRestarts]
      targetReplicatedJobs: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
      onJobFailureReasons: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
      onJobFailureMessagePatterns: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}

  ClaimPolicy:
    type: object
    properties:
      templates: {type: array, maxItems: 50, items: {$ref: "kubernetes:core.v1.PersistentVolumeClaim"}}
      retentionPolicy:
        type: object
        properties:
          whenDeleted: {type: string, enum: [Delete, Retain], default: Delete}
