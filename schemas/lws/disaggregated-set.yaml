# DisaggregatedSet, disaggregatedset.x-k8s.io/v1, as of LWS 0.10.
$defs:
  DisaggregatedSet:
    type: object
    required: [spec]
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [roles]
        properties:
          roles: {$ref: "builtin:embedded/common.yaml#/$defs/ByName", minItems: 2, maxItems: 10, items: {$ref: "#/$defs/Role"}}
          slices: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1, maximum: 100}
          placementPolicy:
            type: object
            properties:
              type: {type: string, enum: [None, ExclusiveSlice, ExclusiveTopology], default: None}
              topology: {type: string}

  Role:
    type: object
    required: [name, spec]
    properties:
      name: {type: string, maxLength: 63, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'}
      metadata: {$ref: "kubernetes:meta.v1.ObjectMeta"}
      spec: {$ref: "leader-worker-set.yaml#/$defs/Spec"}
      scaling:
        type: object
        properties:
          mode: {type: string, enum: [Static, External], default: Static}
