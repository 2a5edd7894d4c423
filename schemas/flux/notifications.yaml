# The kinds of notification.toolkit.fluxcd.io, as of Flux 2.9. Older versions have a part of these fields.
$defs:
  Alert: {type: object, properties: {spec: {$ref: "#/$defs/AlertSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}
  Provider: {type: object, properties: {spec: {$ref: "#/$defs/ProviderSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}
  Receiver: {type: object, properties: {spec: {$ref: "#/$defs/ReceiverSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}

  AlertSpec:
    type: object
    required: [providerRef, eventSources]
    properties:
      providerRef: {$ref: "common.yaml#/$defs/LocalRef"}
      eventSources: {type: array, items: {$ref: "#/$defs/Subject"}}
      eventSeverity: {type: string, enum: [info, error], default: info}
      eventMetadata: {$ref: "common.yaml#/$defs/StringMap"}
      inclusionList: {$ref: "common.yaml#/$defs/Strings"}
      exclusionList: {$ref: "common.yaml#/$defs/Strings"}
      summary: {type: string, maxLength: 255}
      suspend: {type: boolean}

  ProviderSpec:
    type: object
    required: [type]
    properties:
      type: {type: string}
      address: {$ref: "#/$defs/Text"}
      channel: {$ref: "#/$defs/Text"}
      username: {$ref: "#/$defs/Text"}
      commitStatusExpr: {type: string}
      secretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      certSecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      serviceAccountName: {type: string}
      proxy: {$ref: "common.yaml#/$defs/HttpUrl", maxLength: 2048}
      proxySecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      interval: {$ref: "common.yaml#/$defs/Duration"}
      timeout: {$ref: "common.yaml#/$defs/ShortDuration"}
      suspend: {type: boolean}

  ReceiverSpec:
    type: object
    required: [type, resources]
    properties:
      type: {type: string}
      events: {$ref: "common.yaml#/$defs/Strings"}
      resources:
        type: array
        items:
          $ref: "#/$defs/Subject"
          properties:
            filter: {type: string}
      resourceFilter: {type: string}
      secretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      oidcProviders:
        type: array
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [issuerURL]
        items: {$ref: "#/$defs/OidcProvider"}
      interval: {$ref: "common.yaml#/$defs/Duration"}
      suspend: {type: boolean}

  Text: {type: string, maxLength: 2048}

  Subject:
    $ref: "common.yaml#/$defs/TypedRef"
    properties:
      name: {$ref: "common.yaml#/$defs/Name"}
      namespace: {$ref: "common.yaml#/$defs/Name"}
      matchLabels: {$ref: "common.yaml#/$defs/StringMap"}

  OidcProvider:
    type: object
    required: [issuerURL, validations]
    properties:
      issuerURL: {type: string, pattern: '^https?://'}
      audience: {type: string}
      variables:
        type: array
        items:
          type: object
          required: [name, expression]
          properties:
            name: {type: string}
            expression: {type: string}
      validations:
        type: array
        minItems: 1
        items:
          type: object
          required: [expression, message]
          properties:
            expression: {type: string}
            message: {type: string}
