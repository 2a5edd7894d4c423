# ComputeDomain, resource.nvidia.com/v1beta1, as of NVIDIA's DRA driver 0.4.
$defs:
  ComputeDomain:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [channel]
        properties:
          numNodes: {type: integer, minimum: 0}
          channel:
            type: object
            required: [resourceClaimTemplate]
            properties:
              allocationMode: {type: string, enum: [All, Single], default: Single}
              resourceClaimTemplate: {type: object, required: [name], properties: {name: {type: string}}}
