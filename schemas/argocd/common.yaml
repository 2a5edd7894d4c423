# What Argo CD's kinds share.
$defs:
  Strings: {type: array, items: {type: string}}
  StringMap: {type: object, additionalProperties: {type: string}}
  Anything: {x-kubernetes-preserve-unknown-fields: true}
  AnyMapping: {type: object, x-kubernetes-preserve-unknown-fields: true}

  Destination:
    type: object
    properties:
      server: {type: string}
      name: {type: string}
      namespace: {type: string}

  Metadata:
    type: object
    properties:
      labels: {$ref: "#/$defs/StringMap"}
      annotations: {$ref: "#/$defs/StringMap"}
