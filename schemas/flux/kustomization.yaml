# Kustomization of kustomize.toolkit.fluxcd.io, as of Flux 2.9. A beta version adds the fields that v1 dropped.
$defs:
  Kustomization: {type: object, properties: {spec: {$ref: "#/$defs/Spec"}, status: {$ref: "common.yaml#/$defs/Status"}}}

  BetaKustomization:
    $ref: "#/$defs/Kustomization"
    properties:
      spec:
        $ref: "#/$defs/Spec"
        properties:
          patchesStrategicMerge: {$ref: "common.yaml#/$defs/MergePatches"}
          patchesJson6902: {$ref: "common.yaml#/$defs/JsonPatches"}
          validation: {type: string, enum: [none, client, server]}

  Spec:
    type: object
    required: [sourceRef, interval, prune]
    properties:
      sourceRef: {$ref: "common.yaml#/$defs/TypedRef"}
      path: {type: string}
      dependsOn: {$ref: "common.yaml#/$defs/Dependencies"}

      interval: {$ref: "common.yaml#/$defs/Duration"}
      retryInterval: {$ref: "common.yaml#/$defs/Duration"}
      timeout: {$ref: "common.yaml#/$defs/Duration"}
      suspend: {type: boolean}

      targetNamespace: {$ref: "common.yaml#/$defs/Namespace"}
      namePrefix: {$ref: "#/$defs/Affix"}
      nameSuffix: {$ref: "#/$defs/Affix"}
      commonMetadata: {$ref: "common.yaml#/$defs/Metadata"}
      components: {$ref: "common.yaml#/$defs/Strings"}
      ignoreMissingComponents: {type: boolean}
      images: {$ref: "common.yaml#/$defs/Images"}
      patches: {$ref: "common.yaml#/$defs/Patches"}
      buildMetadata: {$ref: "common.yaml#/$defs/Strings"}
      postBuild: {$ref: "#/$defs/PostBuild"}
      decryption:
        type: object
        required: [provider]
        properties:
          provider: {type: string}
          secretRef: {$ref: "common.yaml#/$defs/LocalRef"}
          serviceAccountName: {type: string}

      serviceAccountName: {type: string}
      kubeConfig: {$ref: "common.yaml#/$defs/KubeConfig"}
      prune: {type: boolean}
      force: {type: boolean, default: false}
      deletionPolicy: {type: string}
      ignore: {$ref: "common.yaml#/$defs/IgnoredPaths"}

      wait: {type: boolean}
      healthChecks: {type: array, items: {$ref: "common.yaml#/$defs/TypedRef"}}
      healthCheckExprs: {$ref: "common.yaml#/$defs/HealthExpressions"}

  Affix: {type: string, minLength: 1, maxLength: 200}

  PostBuild:
    type: object
    properties:
      substitute: {$ref: "common.yaml#/$defs/StringMap"}
      substituteStrategy: {type: string, enum: [WithVariables, Always]}
      substituteFrom:
        type: array
        items:
          type: object
          required: [kind, name]
          properties:
            kind: {type: string, enum: [ConfigMap, Secret]}
            name: {$ref: "common.yaml#/$defs/Name"}
            optional: {type: boolean, default: false}
