# Queue and PodGroup, scheduling.volcano.sh/v1beta1, as of Volcano 1.15.
$defs:
  Queue:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        properties:
          parent: {type: string}
          type: {type: string}
          weight: {$ref: "builtin:embedded/common.yaml#/$defs/Count", maximum: 65535}
          priority: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
          reclaimable: {type: boolean}
          dequeueStrategy: {type: string, enum: [fifo, traverse]}
          capability: {$ref: "#/$defs/Amounts"}
          deserved: {$ref: "#/$defs/Amounts"}
          guarantee: {type: object, properties: {resource: {$ref: "#/$defs/Amounts"}}}
          affinity:
            type: object
            properties:
              nodeGroupAffinity: {$ref: "#/$defs/NodeGroups"}
              nodeGroupAntiAffinity: {$ref: "#/$defs/NodeGroups"}
          extendClusters:
            type: array
            items:
              type: object
              properties:
                name: {type: string}
                weight: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
                capacity: {$ref: "#/$defs/Amounts"}

  PodGroup:
    type: object
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        properties:
          queue: {type: string}
          priorityClassName: {type: string}
          minMember: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
          minTaskMember: {type: object, additionalProperties: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}}
          minResources: {$ref: "#/$defs/Amounts"}
          networkTopology: {$ref: "job.yaml#/$defs/NetworkTopology"}
          subGroupPolicy:
            type: array
            items:
              type: object
              properties:
                name: {type: string}
                subGroupSize: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1}
                minSubGroups: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
                labelSelector: {$ref: "kubernetes:meta.v1.LabelSelector"}
                matchLabelKeys: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
                networkTopology: {$ref: "job.yaml#/$defs/NetworkTopology"}

  Amounts: {type: object, additionalProperties: {format: quantity}}

  NodeGroups:
    type: object
    properties:
      requiredDuringSchedulingIgnoredDuringExecution: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
      preferredDuringSchedulingIgnoredDuringExecution: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
