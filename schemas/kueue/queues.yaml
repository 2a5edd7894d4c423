# Kueue's queues and cohorts, as of Kueue 0.19. What v1beta2 renamed or dropped stands in the two ClusterQueues.
$defs:
  ClusterQueueV1beta1:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        $ref: "#/$defs/ClusterQueueSpec"
        properties:
          cohort: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
          admissionChecks: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
          flavorFungibility:
            $ref: "#/$defs/Fungibility"
            properties:
              whenCanBorrow: {type: string, enum: [MayStopSearch, TryNextFlavor, Borrow], default: MayStopSearch}
              whenCanPreempt: {type: string, enum: [MayStopSearch, TryNextFlavor, Preempt], default: TryNextFlavor}

  ClusterQueueV1beta2:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        $ref: "#/$defs/ClusterQueueSpec"
        properties:
          cohortName: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
          flavorFungibility: {$ref: "#/$defs/Fungibility"}
          admissionChecksStrategy:
            type: object
            required: [admissionChecks]
            properties:
              admissionChecks: {$ref: "#/$defs/Named", items: {$ref: "#/$defs/CheckOnFlavors"}}
          admissionScope:
            type: object
            required: [admissionMode]
            properties:
              admissionMode: {type: string, enum: [UsageBasedAdmissionFairSharing, NoAdmissionFairSharing]}
          concurrentAdmissionPolicy:
            type: object
            required: [migration]
            properties:
              migration:
                type: object
                required: [mode]
                properties:
                  mode: {type: string, enum: [TryPreferredFlavors, RetainFirstAdmission]}
                  constraints: {type: object, properties: {lastAcceptableFlavorName: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}}}

  ClusterQueueSpec:
    type: object
    properties:
      resourceGroups: {$ref: "#/$defs/ResourceGroups"}
      namespaceSelector: {$ref: "kubernetes:meta.v1.LabelSelector"}
      queueingStrategy: {type: string, enum: [StrictFIFO, BestEffortFIFO], default: BestEffortFIFO}
      stopPolicy: {$ref: "#/$defs/StopPolicy"}
      fairSharing: {$ref: "#/$defs/FairSharing"}
      admissionScope: {type: object, required: [admissionMode], properties: {admissionMode: {type: string}}}
      admissionChecksStrategy:
        type: object
        properties:
          admissionChecks: {type: array, items: {$ref: "#/$defs/CheckOnFlavors"}}
      preemption:
        type: object
        properties:
          withinClusterQueue: {type: string, enum: [Never, LowerPriority, LowerOrNewerEqualPriority], default: Never}
          reclaimWithinCohort: {type: string, enum: [Never, LowerPriority, Any], default: Never}
          borrowWithinCohort:
            type: object
            properties:
              policy: {type: string, enum: [Never, LowerPriority], default: Never}
              maxPriorityThreshold: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}

  Fungibility:
    type: object
    properties:
      whenCanBorrow: {type: string, enum: [MayStopSearch, TryNextFlavor], default: MayStopSearch}
      whenCanPreempt: {type: string, enum: [MayStopSearch, TryNextFlavor], default: TryNextFlavor}
      preference: {type: string, enum: [BorrowingOverPreemption, PreemptionOverBorrowing]}

  CheckOnFlavors:
    type: object
    required: [name]
    properties:
      name: {type: string, maxLength: 316}
      onFlavors: {type: array, items: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}}

  Cohort:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        properties:
          parentName: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
          resourceGroups: {$ref: "#/$defs/ResourceGroups"}
          fairSharing: {$ref: "#/$defs/FairSharing"}

  LocalQueue:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        properties:
          clusterQueue: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
          stopPolicy: {$ref: "#/$defs/StopPolicy"}
          fairSharing: {$ref: "#/$defs/FairSharing"}

  ResourceGroups:
    type: array
    maxItems: 16
    items:
      type: object
      required: [coveredResources, flavors]
      properties:
        coveredResources: {$ref: "builtin:embedded/common.yaml#/$defs/Strings", minItems: 1, maxItems: 64}
        flavors:
          $ref: "#/$defs/Named"
          items:
            type: object
            required: [name, resources]
            properties:
              name: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
              resources: {$ref: "#/$defs/Named", items: {$ref: "#/$defs/Quota"}}

  Quota:
    type: object
    required: [name]
    properties:
      name: {type: string}
      nominalQuota: {format: quantity}
      borrowingLimit: {format: quantity}
      lendingLimit: {format: quantity}

  Named: {$ref: "builtin:embedded/common.yaml#/$defs/ByName", minItems: 1, maxItems: 64}
  StopPolicy: {type: string, enum: [None, Hold, HoldAndDrain], default: None}
  FairSharing: {type: object, properties: {weight: {format: quantity}}}
