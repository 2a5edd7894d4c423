# AppProject, argoproj.io/v1alpha1, as of Argo CD 3.6.
$defs:
  AppProject:
    type: object
    required: [spec]
    properties:
      spec: {$ref: "#/$defs/Spec"}
      status: {$ref: "common.yaml#/$defs/AnyMapping"}

  Spec:
    type: object
    properties:
      description: {type: string, maxLength: 255}
      sourceRepos: {$ref: "common.yaml#/$defs/Strings"}
      sourceNamespaces: {$ref: "common.yaml#/$defs/Strings"}
      sourceIntegrity: {$ref: "#/$defs/Integrity"}
      signatureKeys:
        type: array
        items: {type: object, required: [keyID], properties: {keyID: {type: string}}}
      destinations: {type: array, items: {$ref: "common.yaml#/$defs/Destination"}}
      permitOnlyProjectScopedClusters: {type: boolean}
      destinationServiceAccounts:
        type: array
        items:
          type: object
          required: [server, defaultServiceAccount]
          properties:
            server: {type: string}
            namespace: {type: string}
            defaultServiceAccount: {type: string}
      clusterResourceWhitelist: {type: array, items: {$ref: "#/$defs/NamedKind"}}
      clusterResourceBlacklist: {type: array, items: {$ref: "#/$defs/NamedKind"}}
      namespaceResourceWhitelist: {type: array, items: {$ref: "#/$defs/Kind"}}
      namespaceResourceBlacklist: {type: array, items: {$ref: "#/$defs/Kind"}}
      orphanedResources:
        type: object
        properties:
          warn: {type: boolean}
          ignore: {type: array, items: {$ref: "#/$defs/NamedKind", required: []}}
      roles: {type: array, items: {$ref: "#/$defs/Role"}}
      syncWindows: {type: array, items: {$ref: "#/$defs/Window"}}

  Kind:
    type: object
    required: [group, kind]
    properties:
      group: {type: string}
      kind: {type: string}

  NamedKind:
    $ref: "#/$defs/Kind"
    properties:
      name: {type: string}

  Role:
    type: object
    required: [name]
    properties:
      name: {type: string}
      description: {type: string}
      groups: {$ref: "common.yaml#/$defs/Strings"}
      policies: {$ref: "common.yaml#/$defs/Strings"}
      jwtTokens:
        type: array
        items:
          type: object
          required: [iat]
          properties:
            id: {type: string}
            iat: {type: integer}
            exp: {type: integer}

  Window:
    type: object
    properties:
      kind: {type: string}
      description: {type: string}
      schedule: {type: string}
      duration: {type: string}
      timeZone: {type: string}
      applications: {$ref: "common.yaml#/$defs/Strings"}
      namespaces: {$ref: "common.yaml#/$defs/Strings"}
      clusters: {$ref: "common.yaml#/$defs/Strings"}
      andOperator: {type: boolean}
      manualSync: {type: boolean}
      syncOverrun: {type: boolean}

  Integrity:
    type: object
    required: [git]
    properties:
      git:
        type: object
        required: [policies]
        properties:
          policies: {type: array, items: {$ref: "#/$defs/IntegrityPolicy"}}

  IntegrityPolicy:
    type: object
    required: [repos, gpg]
    properties:
      repos:
        type: array
        items: {type: object, required: [url], properties: {url: {type: string}}}
      gpg:
        type: object
        required: [mode, keys]
        properties:
          mode: {type: string}
          keys: {$ref: "common.yaml#/$defs/Strings"}
