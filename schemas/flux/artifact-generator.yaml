# ArtifactGenerator of source.extensions.fluxcd.io, as of Flux 2.8.
# This kind is young and its forms still widen, so names and paths are held to no pattern.
$defs:
  ArtifactGenerator:
    type: object
    properties:
      spec:
        type: object
        required: [sources, artifacts]
        properties:
          sources: {type: array, minItems: 1, items: {$ref: "#/$defs/Source"}}
          artifacts: {type: array, minItems: 1, items: {$ref: "#/$defs/Artifact"}}
      status: {$ref: "common.yaml#/$defs/Status"}

  Source:
    $ref: "common.yaml#/$defs/NamespacedRef"
    required: [alias, kind, name]
    properties:
      alias: {type: string}
      kind: {type: string}

  Artifact:
    type: object
    required: [name, copy]
    properties:
      name: {type: string}
      revision: {type: string}
      originRevision: {type: string}
      copy:
        type: array
        minItems: 1
        items:
          type: object
          required: [from, to]
          properties:
            from: {type: string}
            to: {type: string}
            exclude: {$ref: "common.yaml#/$defs/Strings"}
            strategy: {type: string}
