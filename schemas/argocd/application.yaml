# Application, argoproj.io/v1alpha1, as of Argo CD 3.6.
# An ApplicationSet's template has the same spec, so no string here may be held to a form that a {{ }} breaks.
$defs:
  Application:
    type: object
    required: [spec]
    properties:
      spec: {$ref: "#/$defs/Spec"}
      # A request for one sync, which Argo CD writes and removes.
      operation: {$ref: "common.yaml#/$defs/AnyMapping"}
      status: {$ref: "common.yaml#/$defs/AnyMapping"}

  Spec:
    type: object
    required: [project, destination]
    properties:
      project: {type: string}
      destination: {$ref: "common.yaml#/$defs/Destination"}
      source: {$ref: "#/$defs/Source"}
      sources: {type: array, items: {$ref: "#/$defs/Source"}}
      sourceHydrator: {$ref: "#/$defs/Hydrator"}
      syncPolicy: {$ref: "#/$defs/SyncPolicy"}
      revisionHistoryLimit: {type: integer}
      info: {type: array, items: {$ref: "#/$defs/Pair"}}
      ignoreDifferences:
        type: array
        items:
          type: object
          required: [kind]
          properties:
            group: {type: string}
            kind: {type: string}
            namespace: {type: string}
            name: {type: string}
            jsonPointers: {$ref: "common.yaml#/$defs/Strings"}
            jqPathExpressions: {$ref: "common.yaml#/$defs/Strings"}
            managedFieldsManagers: {$ref: "common.yaml#/$defs/Strings"}

  Pair:
    type: object
    required: [name, value]
    properties:
      name: {type: string}
      value: {type: string}

  SyncPolicy:
    type: object
    properties:
      automated:
        type: object
        properties:
          enabled: {type: boolean}
          prune: {type: boolean}
          selfHeal: {type: boolean}
          allowEmpty: {type: boolean}
      syncOptions: {$ref: "common.yaml#/$defs/Strings"}
      managedNamespaceMetadata: {$ref: "common.yaml#/$defs/Metadata"}
      retry:
        type: object
        properties:
          limit: {type: integer}
          refresh: {type: boolean}
          backoff:
            type: object
            properties:
              duration: {type: string}
              factor: {type: integer}
              maxDuration: {type: string}

  # A place in a repository, and the tool that builds it.
  Folder:
    type: object
    properties:
      repoURL: {type: string}
      targetRevision: {type: string}
      path: {type: string}
      directory: {$ref: "#/$defs/Directory"}
      helm: {$ref: "#/$defs/Helm"}
      kustomize: {$ref: "#/$defs/Kustomize"}
      plugin: {$ref: "#/$defs/Plugin"}

  Source:
    $ref: "#/$defs/Folder"
    required: [repoURL]
    properties:
      name: {type: string}
      chart: {type: string}
      ref: {type: string}
      tagPrefix: {type: string}

  Hydrator:
    type: object
    required: [drySource, syncSource]
    properties:
      drySource: {$ref: "#/$defs/Folder", required: [repoURL, targetRevision, path]}
      syncSource:
        type: object
        required: [targetBranch, path]
        properties:
          repoURL: {type: string}
          targetBranch: {type: string}
          # Anything but the repository's root.
          path: {type: string, pattern: '^(..|[^./])'}
      hydrateTo: {type: object, required: [targetBranch], properties: {targetBranch: {type: string}}}

  Directory:
    type: object
    properties:
      recurse: {type: boolean}
      include: {type: string}
      exclude: {type: string}
      disableExtensionFilter: {type: boolean}
      jsonnet:
        type: object
        properties:
          libs: {$ref: "common.yaml#/$defs/Strings"}
          extVars: {$ref: "#/$defs/JsonnetVariables"}
          tlas: {$ref: "#/$defs/JsonnetVariables"}

  JsonnetVariables:
    type: array
    items:
      $ref: "#/$defs/Pair"
      properties:
        code: {type: boolean}

  Helm:
    type: object
    properties:
      releaseName: {type: string}
      namespace: {type: string}
      version: {type: string}
      kubeVersion: {type: string}
      apiVersions: {$ref: "common.yaml#/$defs/Strings"}
      values: {type: string}
      valuesObject: {$ref: "common.yaml#/$defs/AnyMapping"}
      valueFiles: {$ref: "common.yaml#/$defs/Strings"}
      ignoreMissingValueFiles: {type: boolean}
      parameters:
        type: array
        items:
          type: object
          properties:
            name: {type: string}
            value: {type: string}
            forceString: {type: boolean}
      fileParameters:
        type: array
        items:
          type: object
          properties:
            name: {type: string}
            path: {type: string}
      passCredentials: {type: boolean}
      skipCrds: {type: boolean}
      skipTests: {type: boolean}
      skipSchemaValidation: {type: boolean}

  Kustomize:
    type: object
    properties:
      version: {type: string}
      kubeVersion: {type: string}
      apiVersions: {$ref: "common.yaml#/$defs/Strings"}
      namespace: {type: string}
      namePrefix: {type: string}
      nameSuffix: {type: string}
      images: {$ref: "common.yaml#/$defs/Strings"}
      components: {$ref: "common.yaml#/$defs/Strings"}
      ignoreMissingComponents: {type: boolean}
      commonLabels: {$ref: "common.yaml#/$defs/StringMap"}
      forceCommonLabels: {type: boolean}
      labelWithoutSelector: {type: boolean}
      labelIncludeTemplates: {type: boolean}
      commonAnnotations: {$ref: "common.yaml#/$defs/StringMap"}
      forceCommonAnnotations: {type: boolean}
      commonAnnotationsEnvsubst: {type: boolean}
      replicas:
        type: array
        items:
          type: object
          required: [name, count]
          properties:
            name: {type: string}
            count: {x-kubernetes-int-or-string: true}
      patches:
        type: array
        items:
          type: object
          properties:
            path: {type: string}
            patch: {type: string}
            options: {type: object, additionalProperties: {type: boolean}}
            target:
              type: object
              properties:
                group: {type: string}
                version: {type: string}
                kind: {type: string}
                namespace: {type: string}
                name: {type: string}
                labelSelector: {type: string}
                annotationSelector: {type: string}

  Plugin:
    type: object
    properties:
      name: {type: string}
      env: {type: array, items: {$ref: "#/$defs/Pair"}}
      parameters:
        type: array
        items:
          type: object
          properties:
            name: {type: string}
            string: {type: string}
            array: {$ref: "common.yaml#/$defs/Strings"}
            map: {$ref: "common.yaml#/$defs/StringMap"}
