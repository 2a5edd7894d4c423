# What several of Flux's kinds share, as of Flux 2.9.
# A list of choices that releases or other operators extend has no enum here: see policies/flux/choices.yaml.
$defs:
  Duration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$'}
  # Timeouts of network calls cannot be given in hours.
  ShortDuration: {type: string, pattern: '^([0-9]+(\.[0-9]+)?(ms|s|m))+$'}
  Name: {type: string, minLength: 1, maxLength: 253}
  Namespace: {type: string, minLength: 1, maxLength: 63}
  HttpUrl: {type: string, pattern: '^(http|https)://.*$'}
  Strings: {type: array, items: {type: string}}
  StringMap: {type: object, additionalProperties: {type: string}}
  Anything: {x-kubernetes-preserve-unknown-fields: true}
  Status: {type: object, x-kubernetes-preserve-unknown-fields: true}

  LocalRef:
    type: object
    required: [name]
    properties:
      name: {type: string}

  NamespacedRef:
    $ref: "#/$defs/LocalRef"
    properties:
      namespace: {type: string}

  TypedRef:
    $ref: "#/$defs/NamespacedRef"
    required: [kind, name]
    properties:
      apiVersion: {type: string}
      kind: {type: string}

  Dependencies:
    type: array
    items:
      $ref: "#/$defs/NamespacedRef"
      properties:
        readyExpr: {type: string}

  Metadata:
    type: object
    properties:
      labels: {$ref: "#/$defs/StringMap"}
      annotations: {$ref: "#/$defs/StringMap"}

  AccessFrom:
    type: object
    required: [namespaceSelectors]
    properties:
      namespaceSelectors:
        type: array
        items:
          type: object
          properties:
            matchLabels: {$ref: "#/$defs/StringMap"}

  GitRef:
    type: object
    properties:
      branch: {type: string}
      tag: {type: string}
      semver: {type: string}
      name: {type: string}
      commit: {type: string}

  Verification:
    type: object
    properties:
      provider: {type: string, default: cosign}
      secretRef: {$ref: "#/$defs/LocalRef"}

  KubeConfig:
    type: object
    properties:
      configMapRef: {$ref: "#/$defs/LocalRef"}
      secretRef:
        $ref: "#/$defs/LocalRef"
        properties:
          key: {type: string}

  HealthExpressions:
    type: array
    items:
      type: object
      required: [apiVersion, current]
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        current: {type: string}
        inProgress: {type: string}
        failed: {type: string}

  Target:
    type: object
    properties:
      group: {type: string}
      version: {type: string}
      kind: {type: string}
      namespace: {type: string}
      name: {type: string}
      labelSelector: {type: string}
      annotationSelector: {type: string}

  IgnoredPaths:
    type: array
    items:
      type: object
      required: [paths]
      properties:
        paths: {$ref: "#/$defs/Strings"}
        target: {$ref: "#/$defs/Target"}

  Images:
    type: array
    items:
      type: object
      required: [name]
      properties:
        name: {type: string}
        newName: {type: string}
        newTag: {type: string}
        digest: {type: string}

  Patches:
    type: array
    items:
      type: object
      required: [patch]
      properties:
        patch: {type: string}
        target: {$ref: "#/$defs/Target"}

  # These two exist only in beta versions.
  MergePatches: {type: array, items: {$ref: "#/$defs/Anything"}}
  JsonPatches:
    type: array
    items:
      type: object
      required: [target, patch]
      properties:
        target: {$ref: "#/$defs/Target"}
        patch:
          type: array
          items:
            type: object
            required: [op, path]
            properties:
              op: {type: string, enum: [add, remove, replace, move, copy, test]}
              path: {type: string}
              from: {type: string}
              value: {$ref: "#/$defs/Anything"}
