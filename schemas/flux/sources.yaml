# The kinds of source.toolkit.fluxcd.io, as of Flux 2.9. A beta version adds the fields that v1 dropped.
$defs:
  GitRepository: {type: object, properties: {spec: {$ref: "#/$defs/GitSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}
  OCIRepository: {type: object, properties: {spec: {$ref: "#/$defs/OciSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}
  HelmRepository: {type: object, properties: {spec: {$ref: "#/$defs/HelmSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}
  HelmChart: {type: object, properties: {spec: {$ref: "#/$defs/ChartSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}
  Bucket: {type: object, properties: {spec: {$ref: "#/$defs/BucketSpec"}, status: {$ref: "common.yaml#/$defs/Status"}}}

  ExternalArtifact:
    type: object
    properties:
      spec: {type: object, properties: {sourceRef: {$ref: "common.yaml#/$defs/TypedRef"}}}
      status: {$ref: "common.yaml#/$defs/Status"}

  BetaGitRepository:
    $ref: "#/$defs/GitRepository"
    properties:
      spec:
        $ref: "#/$defs/GitSpec"
        properties:
          accessFrom: {$ref: "common.yaml#/$defs/AccessFrom"}
          gitImplementation: {type: string, enum: [go-git, libgit2]}
          verify:
            type: object
            required: [mode]
            properties:
              mode: {type: string, enum: [head]}
              secretRef: {$ref: "common.yaml#/$defs/LocalRef"}

  BetaHelmChart:
    $ref: "#/$defs/HelmChart"
    properties:
      spec:
        $ref: "#/$defs/ChartSpec"
        properties:
          accessFrom: {$ref: "common.yaml#/$defs/AccessFrom"}
          valuesFile: {type: string}

  BetaBucket:
    $ref: "#/$defs/Bucket"
    properties:
      spec:
        $ref: "#/$defs/BucketSpec"
        properties:
          accessFrom: {$ref: "common.yaml#/$defs/AccessFrom"}

  # What every source that is fetched over the network has.
  Remote:
    type: object
    properties:
      interval: {$ref: "common.yaml#/$defs/Duration"}
      timeout: {$ref: "common.yaml#/$defs/ShortDuration"}
      suspend: {type: boolean}
      provider: {type: string}
      secretRef: {$ref: "common.yaml#/$defs/LocalRef"}

  GitSpec:
    $ref: "#/$defs/Remote"
    required: [url, interval]
    properties:
      url: {type: string, pattern: '^(http|https|ssh)://.*$'}
      ref: {$ref: "common.yaml#/$defs/GitRef"}
      serviceAccountName: {type: string}
      proxySecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      ignore: {type: string}
      sparseCheckout: {$ref: "common.yaml#/$defs/Strings"}
      recurseSubmodules: {type: boolean}
      include:
        type: array
        items:
          type: object
          required: [repository]
          properties:
            repository: {$ref: "common.yaml#/$defs/LocalRef"}
            fromPath: {type: string}
            toPath: {type: string}
      verify:
        type: object
        required: [secretRef]
        properties:
          mode: {type: string, enum: [HEAD, head, Tag, TagAndHEAD], default: HEAD}
          secretRef: {$ref: "common.yaml#/$defs/LocalRef"}

  OciSpec:
    $ref: "#/$defs/Remote"
    required: [url, interval]
    properties:
      url: {type: string, pattern: '^oci://.*$'}
      ref:
        type: object
        properties:
          tag: {type: string}
          semver: {type: string}
          semverFilter: {type: string}
          digest: {type: string}
      layerSelector:
        type: object
        properties:
          mediaType: {type: string}
          operation: {type: string, enum: [extract, copy]}
      serviceAccountName: {type: string}
      certSecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      proxySecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      insecure: {type: boolean}
      ignore: {type: string}
      verify:
        $ref: "#/$defs/KeylessVerification"
        properties:
          trustedRootSecretRef: {$ref: "common.yaml#/$defs/LocalRef"}

  HelmSpec:
    $ref: "#/$defs/Remote"
    required: [url]
    properties:
      url: {type: string, pattern: '^(http|https|oci)://.*$'}
      type: {type: string, enum: [default, oci]}
      certSecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      passCredentials: {type: boolean}
      insecure: {type: boolean}
      accessFrom: {$ref: "common.yaml#/$defs/AccessFrom"}

  ChartSpec:
    type: object
    required: [chart, sourceRef, interval]
    properties:
      chart: {type: string}
      version: {type: string, default: "*"}
      sourceRef:
        type: object
        required: [kind, name]
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          name: {type: string}
      interval: {$ref: "common.yaml#/$defs/Duration"}
      suspend: {type: boolean}
      reconcileStrategy: {type: string, enum: [ChartVersion, Revision], default: ChartVersion}
      valuesFiles: {$ref: "common.yaml#/$defs/Strings"}
      ignoreMissingValuesFiles: {type: boolean}
      verify: {$ref: "#/$defs/KeylessVerification"}

  BucketSpec:
    $ref: "#/$defs/Remote"
    required: [bucketName, endpoint, interval]
    properties:
      bucketName: {type: string}
      endpoint: {type: string}
      region: {type: string}
      prefix: {type: string}
      ignore: {type: string}
      insecure: {type: boolean}
      serviceAccountName: {type: string}
      certSecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      proxySecretRef: {$ref: "common.yaml#/$defs/LocalRef"}
      sts:
        type: object
        required: [provider, endpoint]
        properties:
          provider: {type: string}
          endpoint: {$ref: "common.yaml#/$defs/HttpUrl"}
          secretRef: {$ref: "common.yaml#/$defs/LocalRef"}
          certSecretRef: {$ref: "common.yaml#/$defs/LocalRef"}

  KeylessVerification:
    $ref: "common.yaml#/$defs/Verification"
    properties:
      matchOIDCIdentity:
        type: array
        items:
          type: object
          required: [issuer, subject]
          properties:
            issuer: {type: string}
            subject: {type: string}
