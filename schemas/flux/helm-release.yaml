# HelmRelease of helm.toolkit.fluxcd.io, as of Flux 2.9. A beta version adds the fields that v2 dropped.
$defs:
  HelmRelease: {type: object, properties: {spec: {$ref: "#/$defs/Spec"}, status: {$ref: "common.yaml#/$defs/Status"}}}

  BetaHelmRelease:
    $ref: "#/$defs/HelmRelease"
    properties:
      spec:
        $ref: "#/$defs/Spec"
        properties:
          serviceAccountName: {type: string}
          chart:
            $ref: "#/$defs/Chart"
            properties:
              spec:
                $ref: "#/$defs/ChartSpec"
                properties:
                  valuesFile: {type: string}
          postRenderers:
            type: array
            items:
              type: object
              properties:
                kustomize:
                  $ref: "#/$defs/Kustomize"
                  properties:
                    patchesStrategicMerge: {$ref: "common.yaml#/$defs/MergePatches"}
                    patchesJson6902: {$ref: "common.yaml#/$defs/JsonPatches"}

  Spec:
    type: object
    required: [interval]
    properties:
      chart: {$ref: "#/$defs/Chart"}
      chartRef: {$ref: "#/$defs/SourceRef"}
      dependsOn: {$ref: "common.yaml#/$defs/Dependencies"}

      interval: {$ref: "common.yaml#/$defs/Duration"}
      timeout: {$ref: "common.yaml#/$defs/Duration"}
      suspend: {type: boolean}

      releaseName: {type: string, minLength: 1, maxLength: 53}
      targetNamespace: {$ref: "common.yaml#/$defs/Namespace"}
      storageNamespace: {$ref: "common.yaml#/$defs/Namespace"}
      maxHistory: {type: integer}
      serviceAccountName: {$ref: "common.yaml#/$defs/Name"}
      kubeConfig: {$ref: "common.yaml#/$defs/KubeConfig"}
      persistentClient: {type: boolean}

      values: {$ref: "common.yaml#/$defs/Anything"}
      valuesFrom: {type: array, items: {$ref: "#/$defs/ValuesRef"}}
      commonMetadata: {$ref: "common.yaml#/$defs/Metadata"}
      postRenderStrategy: {type: string, enum: [nohooks, combined, separate]}
      postRenderers:
        type: array
        items: {type: object, properties: {kustomize: {$ref: "#/$defs/Kustomize"}}}

      install: {$ref: "#/$defs/Install"}
      upgrade: {$ref: "#/$defs/Upgrade"}
      test: {$ref: "#/$defs/Test"}
      rollback: {$ref: "#/$defs/Rollback"}
      uninstall: {$ref: "#/$defs/Uninstall"}

      healthCheckExprs: {$ref: "common.yaml#/$defs/HealthExpressions"}
      waitStrategy:
        type: object
        required: [name]
        properties:
          name: {type: string, enum: [poller, legacy]}
      driftDetection:
        type: object
        properties:
          mode: {type: string, enum: [enabled, warn, disabled]}
          ignore: {$ref: "common.yaml#/$defs/IgnoredPaths"}

  SourceRef:
    $ref: "common.yaml#/$defs/TypedRef"
    properties:
      name: {$ref: "common.yaml#/$defs/Name"}
      namespace: {$ref: "common.yaml#/$defs/Namespace"}

  Chart:
    type: object
    required: [spec]
    properties:
      metadata: {$ref: "common.yaml#/$defs/Metadata"}
      spec: {$ref: "#/$defs/ChartSpec"}

  ChartSpec:
    type: object
    required: [chart, sourceRef]
    properties:
      chart: {type: string, minLength: 1, maxLength: 2048}
      version: {type: string, default: "*"}
      sourceRef: {$ref: "#/$defs/SourceRef"}
      interval: {$ref: "common.yaml#/$defs/Duration"}
      reconcileStrategy: {type: string, enum: [ChartVersion, Revision], default: ChartVersion}
      valuesFiles: {$ref: "common.yaml#/$defs/Strings"}
      ignoreMissingValuesFiles: {type: boolean}
      verify: {$ref: "common.yaml#/$defs/Verification"}

  ValuesRef:
    type: object
    required: [kind, name]
    properties:
      kind: {type: string, enum: [ConfigMap, Secret]}
      name: {$ref: "common.yaml#/$defs/Name"}
      valuesKey: {type: string, maxLength: 253, pattern: '^[-._a-zA-Z0-9]+$'}
      targetPath: {type: string, maxLength: 250, pattern: '^([-._a-zA-Z0-9\\/]|\[[0-9]{1,5}\])+$'}
      literal: {type: boolean}
      optional: {type: boolean}

  Kustomize:
    type: object
    properties:
      images: {$ref: "common.yaml#/$defs/Images"}
      patches: {$ref: "common.yaml#/$defs/Patches"}

  # Each of these three holds what the actions that refer to it have in common.
  Action:
    type: object
    properties:
      timeout: {$ref: "common.yaml#/$defs/Duration"}
      disableHooks: {type: boolean}
      disableWait: {type: boolean}

  Rollout:
    $ref: "#/$defs/Action"
    properties:
      disableWaitForJobs: {type: boolean}
      serverSideApply: {type: string, enum: [enabled, disabled, auto]}

  Release:
    $ref: "#/$defs/Rollout"
    properties:
      crds: {type: string, enum: [Skip, Create, CreateReplace]}
      disableOpenAPIValidation: {type: boolean}
      disableSchemaValidation: {type: boolean}
      disableTakeOwnership: {type: boolean}
      strategy:
        type: object
        required: [name]
        properties:
          name: {type: string, enum: [RemediateOnFailure, RetryOnFailure]}
          retryInterval: {$ref: "common.yaml#/$defs/Duration"}

  Install:
    $ref: "#/$defs/Release"
    properties:
      createNamespace: {type: boolean}
      replace: {type: boolean}
      skipCRDs: {type: boolean}
      serverSideApply: {type: boolean}
      remediation: {$ref: "#/$defs/Remediation"}

  Upgrade:
    $ref: "#/$defs/Release"
    properties:
      force: {type: boolean}
      cleanupOnFail: {type: boolean}
      preserveValues: {type: boolean}
      chartNameChangeStrategy: {type: string, enum: [InPlaceUpdate, Reinstall]}
      remediation:
        $ref: "#/$defs/Remediation"
        properties:
          strategy: {type: string, enum: [rollback, uninstall]}

  Rollback:
    $ref: "#/$defs/Rollout"
    properties:
      force: {type: boolean}
      cleanupOnFail: {type: boolean}
      recreate: {type: boolean}

  Uninstall:
    $ref: "#/$defs/Action"
    properties:
      keepHistory: {type: boolean}
      deletionPropagation: {type: string, enum: [background, foreground, orphan], default: background}

  Remediation:
    type: object
    properties:
      retries: {type: integer}
      ignoreTestFailures: {type: boolean}
      remediateLastFailure: {type: boolean}

  Test:
    type: object
    properties:
      enable: {type: boolean}
      timeout: {$ref: "common.yaml#/$defs/Duration"}
      ignoreFailures: {type: boolean}
      filters:
        type: array
        items:
          type: object
          required: [name]
          properties:
            name: {$ref: "common.yaml#/$defs/Name"}
            exclude: {type: boolean}
