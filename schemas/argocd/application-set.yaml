# ApplicationSet, argoproj.io/v1alpha1, as of Argo CD 3.6.
$defs:
  ApplicationSet:
    type: object
    required: [spec]
    properties:
      spec: {$ref: "#/$defs/Spec"}
      status: {$ref: "common.yaml#/$defs/AnyMapping"}

  Spec:
    type: object
    required: [generators, template]
    properties:
      generators: {type: array, items: {$ref: "#/$defs/Generator"}}
      applyNestedSelectors: {type: boolean}
      template: {$ref: "#/$defs/Template"}
      templatePatch: {type: string}
      goTemplate: {type: boolean}
      goTemplateOptions: {$ref: "common.yaml#/$defs/Strings"}
      strategy: {$ref: "#/$defs/Strategy"}
      syncPolicy:
        type: object
        properties:
          applicationsSync: {type: string, enum: [create-only, create-update, create-delete, sync]}
          preserveResourcesOnDeletion: {type: boolean}
      preservedFields:
        type: object
        properties:
          labels: {$ref: "common.yaml#/$defs/Strings"}
          annotations: {$ref: "common.yaml#/$defs/Strings"}
      ignoreApplicationDifferences:
        type: array
        items:
          type: object
          properties:
            name: {type: string}
            jsonPointers: {$ref: "common.yaml#/$defs/Strings"}
            jqPathExpressions: {$ref: "common.yaml#/$defs/Strings"}

  Template:
    type: object
    required: [metadata, spec]
    properties:
      metadata:
        $ref: "common.yaml#/$defs/Metadata"
        properties:
          name: {type: string}
          namespace: {type: string}
          finalizers: {$ref: "common.yaml#/$defs/Strings"}
      spec: {$ref: "application.yaml#/$defs/Spec"}

  Strategy:
    type: object
    properties:
      type: {type: string}
      deletionOrder: {type: string}
      rollingSync:
        type: object
        properties:
          steps:
            type: array
            items:
              type: object
              properties:
                maxUpdate: {x-kubernetes-int-or-string: true}
                matchExpressions: {type: array, items: {$ref: "#/$defs/Requirement"}}

  Selector: {$ref: "kubernetes:meta.v1.LabelSelector"}

  Requirement:
    type: object
    properties:
      key: {type: string}
      operator: {type: string}
      values: {$ref: "common.yaml#/$defs/Strings"}

  Generator:
    $ref: "#/$defs/InnerGenerator"
    properties:
      matrix: {$ref: "#/$defs/Combination"}
      merge:
        $ref: "#/$defs/Combination"
        required: [generators, mergeKeys]
        properties:
          mergeKeys: {$ref: "common.yaml#/$defs/Strings"}

  Combination:
    type: object
    required: [generators]
    properties:
      generators: {type: array, items: {$ref: "#/$defs/InnerGenerator"}}
      template: {$ref: "#/$defs/Template"}

  InnerGenerator:
    type: object
    properties:
      list: {$ref: "#/$defs/List"}
      clusters: {$ref: "#/$defs/Clusters"}
      git: {$ref: "#/$defs/Git"}
      clusterDecisionResource: {$ref: "#/$defs/ClusterDecision"}
      plugin: {$ref: "#/$defs/Plugin"}
      scmProvider: {$ref: "git-hosts.yaml#/$defs/Repositories"}
      pullRequest: {$ref: "git-hosts.yaml#/$defs/PullRequests"}
      selector: {$ref: "#/$defs/Selector"}
      # The server does not look into a combination inside another.
      matrix: {$ref: "common.yaml#/$defs/Anything"}
      merge: {$ref: "common.yaml#/$defs/Anything"}

  # What every generator that asks a server at intervals has.
  Polling:
    type: object
    properties:
      requeueAfterSeconds: {type: integer}
      values: {$ref: "common.yaml#/$defs/StringMap"}
      template: {$ref: "#/$defs/Template"}

  List:
    type: object
    properties:
      elements: {type: array, items: {$ref: "common.yaml#/$defs/Anything"}}
      elementsYaml: {type: string}
      template: {$ref: "#/$defs/Template"}

  Clusters:
    type: object
    properties:
      selector: {$ref: "#/$defs/Selector"}
      flatList: {type: boolean}
      values: {$ref: "common.yaml#/$defs/StringMap"}
      template: {$ref: "#/$defs/Template"}

  Git:
    $ref: "#/$defs/Polling"
    required: [repoURL, revision]
    properties:
      repoURL: {type: string}
      revision: {type: string}
      directories: {$ref: "#/$defs/Paths"}
      files: {$ref: "#/$defs/Paths"}
      pathParamPrefix: {type: string}

  Paths:
    type: array
    items:
      type: object
      required: [path]
      properties:
        path: {type: string}
        exclude: {type: boolean}

  ClusterDecision:
    $ref: "#/$defs/Polling"
    required: [configMapRef]
    properties:
      configMapRef: {type: string}
      name: {type: string}
      labelSelector: {$ref: "#/$defs/Selector"}

  Plugin:
    $ref: "#/$defs/Polling"
    required: [configMapRef]
    properties:
      configMapRef: {type: object, required: [name], properties: {name: {type: string}}}
      input:
        type: object
        properties:
          parameters: {type: object, additionalProperties: {$ref: "common.yaml#/$defs/Anything"}}
