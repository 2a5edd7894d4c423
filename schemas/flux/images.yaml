# The kinds of image.toolkit.fluxcd.io, as of Flux 2.9. Older versions have a part of these fields.
$defs:
  ImageRepository: {type: object, properties: {spec: {$ref: "#/$defs/RepositorySpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}
  ImagePolicy: {type: object, properties: {spec: {$ref: "#/$defs/PolicySpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}
  ImageUpdateAutomation: {type: object, properties: {spec: {$ref: "#/$defs/AutomationSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}

  RepositorySpec:
    $ref: "sources.yaml#/$defs/Remote"
    required: [image, interval]
    properties:
      image: {type: string}
      exclusionList: {$ref: "common.yaml#/$defs/Strings", maxItems: 25}
      serviceAccountName: {type: string, maxLength: 253}
      certSecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      proxySecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      insecure: {type: boolean}
      accessFrom: {$ref: "common.yaml#/$defs/AccessFrom"}

  PolicySpec:
    type: object
    required: [imageRepositoryRef, policy]
    properties:
      imageRepositoryRef: {$ref: "common.yaml#/$defs/NamespacedRef"}
      filterTags:
        type: object
        properties:
          pattern: {type: string}
          extract: {type: string}
      policy:
        type: object
        properties:
          semver: {type: object, required: [range], properties: {range: {type: string}}}
          alphabetical: {$ref: "#/$defs/Ordering"}
          numerical: {$ref: "#/$defs/Ordering"}
      digestReflectionPolicy: {type: string, enum: [Never, IfNotPresent, Always], default: Never}
      interval: {$ref: "common.yaml#/$defs/Duration"}
      suspend: {type: boolean}

  Ordering:
    type: object
    properties:
      order: {type: string, enum: [asc, desc], default: asc}

  AutomationSpec:
    type: object
    required: [sourceRef, interval]
    properties:
      sourceRef:
        $ref: "common.yaml#/$defs/TypedRef"
        required: [name]
        properties:
          kind: {type: string, default: GitRepository}
      interval: {$ref: "common.yaml#/$defs/Duration"}
      suspend: {type: boolean}
      policySelector: {$ref: "kubernetes:meta.v1.LabelSelector"}
      update:
        type: object
        properties:
          path: {type: string}
          strategy: {type: string, enum: [Setters], default: Setters}
      git:
        type: object
        required: [commit]
        properties:
          checkout: {type: object, required: [ref], properties: {ref: {$ref: "common.yaml#/$defs/GitRef"}}}
          commit: {$ref: "#/$defs/Commit"}
          push:
            type: object
            properties:
              branch: {type: string}
              refspec: {type: string}
              options: {$ref: "common.yaml#/$defs/StringMap"}

  Commit:
    type: object
    required: [author]
    properties:
      author:
        type: object
        required: [email]
        properties:
          name: {type: string}
          email: {type: string}
      messageTemplate: {type: string}
      messageTemplateValues: {$ref: "common.yaml#/$defs/StringMap"}
      signingKey:
        type: object
        required: [secretRef]
        properties:
          type: {type: string, enum: [gpg, ssh]}
          secretRef: {$ref: "common.yaml#/$defs/LocalRef"}
