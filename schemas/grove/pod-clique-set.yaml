# PodCliqueSet, grove.io/v1alpha1, as of Grove 0.1.0-alpha.12.
$defs:
  PodCliqueSet:
    type: object
    required: [spec]
    properties:
      status: {$ref: "builtin:embedded/common.yaml#/$defs/Status"}
      spec:
        type: object
        required: [template]
        properties:
          replicas: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
          template: {$ref: "#/$defs/Template"}
          updateStrategy: {type: object, properties: {type: {type: string, enum: [RollingRecreate, OnDelete]}}}

  Template:
    type: object
    required: [cliques]
    properties:
      cliques: {$ref: "builtin:embedded/common.yaml#/$defs/ByName", minItems: 1, items: {$ref: "#/$defs/Clique"}}
      podCliqueScalingGroups: {type: array, items: {$ref: "#/$defs/ScalingGroup"}, x-kubernetes-patch-merge-key: name}
      cliqueStartupType:
        type: string
        enum: [CliqueStartupTypeAnyOrder, CliqueStartupTypeInOrder, CliqueStartupTypeExplicit]
        default: CliqueStartupTypeAnyOrder
      priorityClassName: {type: string}
      terminationDelay: {type: string}
      headlessServiceConfig: {type: object, properties: {publishNotReadyAddresses: {type: boolean}}}
      topologyConstraint: {$ref: "#/$defs/Topology"}
      resourceSharing: {$ref: "#/$defs/Sharing"}
      resourceClaimTemplates:
        type: array
        items:
          type: object
          required: [name, templateSpec]
          properties:
            name: {type: string, minLength: 1}
            templateSpec: {$ref: "kubernetes:resource.v1.ResourceClaimTemplateSpec"}

  Clique:
    type: object
    required: [name, spec]
    properties:
      name: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
      labels: {$ref: "builtin:embedded/common.yaml#/$defs/StringMap"}
      annotations: {$ref: "builtin:embedded/common.yaml#/$defs/StringMap"}
      topologyConstraint: {$ref: "#/$defs/Topology"}
      resourceSharing: {$ref: "#/$defs/Sharing"}
      spec:
        type: object
        # The CRD requires replicas and roleName too, but the webhook fills them in first.
        required: [podSpec]
        properties:
          roleName: {type: string, default: ""}
          replicas: {$ref: "builtin:embedded/common.yaml#/$defs/Count"}
          minAvailable: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
          startsAfter: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
          autoScalingConfig: {$ref: "#/$defs/Scaling"}
          podSpec: {$ref: "builtin:embedded/common.yaml#/$defs/PodTemplate/properties/spec"}

  ScalingGroup:
    type: object
    required: [name, cliqueNames]
    properties:
      name: {$ref: "builtin:embedded/common.yaml#/$defs/Subdomain"}
      cliqueNames: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
      replicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int", minimum: 1, default: 1}
      minAvailable: {$ref: "builtin:embedded/common.yaml#/$defs/Int", default: 1}
      annotations: {$ref: "builtin:embedded/common.yaml#/$defs/StringMap"}
      scaleConfig: {$ref: "#/$defs/Scaling"}
      topologyConstraint: {$ref: "#/$defs/Topology"}
      resourceSharing: {$ref: "#/$defs/Sharing"}

  Scaling:
    type: object
    required: [maxReplicas]
    properties:
      minReplicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
      maxReplicas: {$ref: "builtin:embedded/common.yaml#/$defs/Int"}
      metrics: {$ref: "builtin:embedded/common.yaml#/$defs/Metrics"}

  Topology:
    type: object
    properties:
      topologyName: {type: string}
      packDomain: {$ref: "#/$defs/Domain"}
      pack: {type: object, properties: {required: {$ref: "#/$defs/Domain"}, preferred: {$ref: "#/$defs/Domain"}}}

  Domain: {type: string, maxLength: 63, pattern: '^[a-z][-a-z0-9]*$'}

  Sharing:
    type: array
    items:
      type: object
      required: [name, scope]
      properties:
        name: {type: string, minLength: 1}
        namespace: {type: string}
        scope: {type: string, enum: [AllReplicas, PerReplica]}
        filter:
          type: object
          properties:
            childCliqueNames: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
            childScalingGroupNames: {$ref: "builtin:embedded/common.yaml#/$defs/Strings"}
