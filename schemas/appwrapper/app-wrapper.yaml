# AppWrapper, workload.codeflare.dev/v1beta2, as of AppWrapper 1.2.
$defs:
  AppWrapper:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [components]
        properties:
          suspend: {type: boolean}
          managedBy: {type: string}
          components: {type: array, minItems: 1, items: {$ref: "#/$defs/Component"}}

  Component:
    type: object
    required: [template]
    properties:
      template: {type: object, x-kubernetes-preserve-unknown-fields: true}
      annotations: {$ref: "builtin:embedded/common.yaml#/$defs/StringMap"}
      podSetInfos: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
      podSets:
        type: array
        items:
          type: object
          required: [path]
          properties:
            path: {type: string}
            replicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
            annotations: {$ref: "builtin:embedded/common.yaml#/$defs/StringMap"}
