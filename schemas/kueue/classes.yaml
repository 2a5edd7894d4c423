# What Kueue's queues and workloads refer to, as of Kueue 0.19. Both API versions have the same fields, but for one.
$defs:
  ResourceFlavor:
    type: object
    properties:
      spec:
        type: object
        properties:
          nodeLabels: {$ref: "builtin:embedded/common.yaml#/$defs/StringMap", maxProperties: 8}
          topologyName: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
          tolerations: {type: array, maxItems: 8, items: {$ref: "kubernetes:core.v1.Toleration"}}
          nodeTaints:
            type: array
            maxItems: 8
            items:
              $ref: kubernetes:core.v1.Taint
              required: [key, effect]
              properties:
                effect: {type: string, enum: [NoSchedule, PreferNoSchedule, NoExecute]}

  Topology:
    type: object
    properties:
      spec:
        type: object
        required: [levels]
        properties:
          levels:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: object, required: [nodeLabel], properties: {nodeLabel: {type: string}}}

  WorkloadPriorityClass:
    type: object
    required: [value]
    properties:
      value: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
      description: {type: string}

  AdmissionCheck:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [controllerName]
        properties:
          controllerName: {type: string}
          # Only in v1beta1.
          retryDelayMinutes: {type: integer}
          parameters:
            type: object
            required: [apiGroup, kind, name]
            properties:
              apiGroup: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
              kind: {type: string, maxLength: 63}
              name: {type: string, maxLength: 63}

  ProvisioningRequestConfig:
    type: object
    properties:
      spec:
        type: object
        required: [provisioningClassName]
        properties:
          provisioningClassName: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
          parameters: {type: object, maxProperties: 100, additionalProperties: {type: string, maxLength: 255}}
          managedResources: {$ref: "builtin:embedded/common.yaml#/$defs/Strings", maxItems: 100, x-kubernetes-list-type: set}
          podSetMergePolicy: {type: string, enum: [IdenticalPodTemplates, IdenticalWorkloadSchedulingRequirements]}
          retryStrategy:
            type: object
            properties:
              backoffLimitCount: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              backoffBaseSeconds: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
              backoffMaxSeconds: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
          podSetUpdates:
            type: object
            properties:
              nodeSelector:
                type: array
                maxItems: 8
                items:
                  type: object
                  required: [key, valueFromProvisioningClassDetail]
                  properties:
                    key: {type: string}
                    valueFromProvisioningClassDetail: {type: string}
