# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kustomize
description: The keys of a kustomization, and their types.
source: kubernetes-sigs/kustomize v5.8.1, api/types
match: {part: KustomizationFile}

rules:
  - id: field
    description: kustomize refuses a kustomization with an unknown key or a value of the wrong type.
    # kustomize takes a key in any letter case. So each mapping lists its keys twice:
    # with their types under `properties`, and in every other spelling under `patternProperties`.
    # A key without a value counts as absent, so every type admits null.
    schema:
      type: [object, "null"]
      additionalProperties: false
      patternProperties:
        "(?i)^(apiVersion|kind|metadata|resources|bases|components|crds|configurations|generators)$": true
        "(?i)^(transformers|validators|buildMetadata|openapi|namespace|namePrefix|nameSuffix|commonLabels)$": true
        "(?i)^(commonAnnotations|labels|images|imageTags|replicas|patches|patchesJson6902)$": true
        "(?i)^(patchesStrategicMerge|replacements|vars|configMapGenerator|secretGenerator|generatorOptions)$": true
        "(?i)^(helmCharts|helmGlobals|helmChartInflationGenerator|sortOptions)$": true
      properties:
        apiVersion: {type: [string, "null"]}
        kind: {type: [string, "null"]}
        metadata: {$ref: "#/$defs/Metadata"}
        resources: {$ref: "#/$defs/Strings"}
        bases: {$ref: "#/$defs/Strings"}
        components: {$ref: "#/$defs/Strings"}
        crds: {$ref: "#/$defs/Strings"}
        configurations: {$ref: "#/$defs/Strings"}
        generators: {$ref: "#/$defs/Strings"}
        transformers: {$ref: "#/$defs/Strings"}
        validators: {$ref: "#/$defs/Strings"}
        buildMetadata: {$ref: "#/$defs/Strings"}
        openapi: {$ref: "#/$defs/StringMap"}
        namespace: {type: [string, "null"]}
        namePrefix: {type: [string, "null"]}
        nameSuffix: {type: [string, "null"]}
        commonLabels: {$ref: "#/$defs/StringMap"}
        commonAnnotations: {$ref: "#/$defs/StringMap"}
        labels: {type: [array, "null"], items: {$ref: "#/$defs/Labels"}}
        images: {type: [array, "null"], items: {$ref: "#/$defs/Image"}}
        imageTags: {type: [array, "null"], items: {$ref: "#/$defs/Image"}}
        replicas: {type: [array, "null"], items: {$ref: "#/$defs/Replicas"}}
        patches: {type: [array, "null"], items: {$ref: "#/$defs/Patch"}}
        patchesJson6902: {type: [array, "null"], items: {$ref: "#/$defs/Patch"}}
        patchesStrategicMerge: {$ref: "#/$defs/Strings"}
        replacements: {type: [array, "null"], items: {$ref: "#/$defs/Replacement"}}
        vars: {type: [array, "null"], items: {$ref: "#/$defs/Variable"}}
        configMapGenerator: {type: [array, "null"], items: {$ref: "#/$defs/ConfigMap"}}
        secretGenerator: {type: [array, "null"], items: {$ref: "#/$defs/Secret"}}
        generatorOptions: {$ref: "#/$defs/GeneratorOptions"}
        helmCharts: {type: [array, "null"], items: {$ref: "#/$defs/Chart"}}
        helmGlobals: {$ref: "#/$defs/HelmGlobals"}
        helmChartInflationGenerator: {type: [array, "null"], items: {$ref: "#/$defs/OldChart"}}
        sortOptions: {$ref: "#/$defs/SortOptions"}

      $defs:
        Strings: {type: [array, "null"], items: {type: [string, "null"]}}
        StringMap: {type: [object, "null"], additionalProperties: {type: [string, "null"]}}

        Metadata:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(name|namespace|labels|annotations)$": true}
          properties:
            name: {type: [string, "null"]}
            namespace: {type: [string, "null"]}
            labels: {$ref: "#/$defs/StringMap"}
            annotations: {$ref: "#/$defs/StringMap"}

        Labels:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(pairs|includeSelectors|includeTemplates|fields)$": true}
          properties:
            pairs: {$ref: "#/$defs/StringMap"}
            includeSelectors: {type: [boolean, "null"]}
            includeTemplates: {type: [boolean, "null"]}
            fields: {type: [array, "null"], items: {$ref: "#/$defs/LabelPlace"}}

        LabelPlace:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(group|version|kind|path|create)$": true}
          properties:
            group: {type: [string, "null"]}
            version: {type: [string, "null"]}
            kind: {type: [string, "null"]}
            path: {type: [string, "null"]}
            create: {type: [boolean, "null"]}

        Image:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(name|newName|newTag|tagSuffix|digest)$": true}
          properties:
            name: {type: [string, "null"]}
            newName: {type: [string, "null"]}
            newTag: {type: [string, "null"]}
            tagSuffix: {type: [string, "null"]}
            digest: {type: [string, "null"]}

        Replicas:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(name|count)$": true}
          properties:
            name: {type: [string, "null"]}
            count: {type: [integer, "null"]}

        Patch:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(path|patch|target|options)$": true}
          properties:
            path: {type: [string, "null"]}
            patch: {type: [string, "null"]}
            target: {$ref: "#/$defs/Selector"}
            options:
              type: [object, "null"]
              additionalProperties: false
              patternProperties: {"(?i)^(allowNameChange|allowKindChange)$": true}
              properties:
                allowNameChange: {type: [boolean, "null"]}
                allowKindChange: {type: [boolean, "null"]}

        Selector:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(group|version|kind|namespace|name|labelSelector|annotationSelector)$": true}
          properties:
            group: {type: [string, "null"]}
            version: {type: [string, "null"]}
            kind: {type: [string, "null"]}
            namespace: {type: [string, "null"]}
            name: {type: [string, "null"]}
            labelSelector: {type: [string, "null"]}
            annotationSelector: {type: [string, "null"]}

        Replacement:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(path|source|sourceValue|targets)$": true}
          properties:
            path: {type: [string, "null"]}
            source: {$ref: "#/$defs/ReplacementSource"}
            sourceValue: {type: [string, "null"]}
            targets: {type: [array, "null"], items: {$ref: "#/$defs/ReplacementTarget"}}

        ReplacementSource:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(group|version|kind|namespace|name|fieldPath|options)$": true}
          properties:
            group: {type: [string, "null"]}
            version: {type: [string, "null"]}
            kind: {type: [string, "null"]}
            namespace: {type: [string, "null"]}
            name: {type: [string, "null"]}
            fieldPath: {type: [string, "null"]}
            options: {$ref: "#/$defs/FieldOptions"}

        ReplacementTarget:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(select|reject|fieldPaths|options)$": true}
          properties:
            select: {$ref: "#/$defs/Selector"}
            reject: {type: [array, "null"], items: {$ref: "#/$defs/Selector"}}
            fieldPaths: {$ref: "#/$defs/Strings"}
            options: {$ref: "#/$defs/FieldOptions"}

        FieldOptions:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(delimiter|index|encoding|create)$": true}
          properties:
            delimiter: {type: [string, "null"]}
            index: {type: [integer, "null"]}
            encoding: {type: [string, "null"]}
            create: {type: [boolean, "null"]}

        Variable:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(name|objref|fieldref)$": true}
          properties:
            name: {type: [string, "null"]}
            objref:
              type: [object, "null"]
              additionalProperties: false
              patternProperties: {"(?i)^(apiVersion|group|version|kind|namespace|name)$": true}
              properties:
                apiVersion: {type: [string, "null"]}
                group: {type: [string, "null"]}
                version: {type: [string, "null"]}
                kind: {type: [string, "null"]}
                namespace: {type: [string, "null"]}
                name: {type: [string, "null"]}
            fieldref:
              type: [object, "null"]
              additionalProperties: false
              patternProperties: {"(?i)^(fieldPath)$": true}
              properties:
                fieldPath: {type: [string, "null"]}

        ConfigMap:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(name|namespace|behavior|literals|files|envs|env|options)$": true}
          properties:
            name: {type: [string, "null"]}
            namespace: {type: [string, "null"]}
            behavior: {type: [string, "null"]}
            literals: {$ref: "#/$defs/Strings"}
            files: {$ref: "#/$defs/Strings"}
            envs: {$ref: "#/$defs/Strings"}
            env: {type: [string, "null"]}
            options: {$ref: "#/$defs/GeneratorOptions"}

        Secret:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(name|namespace|type|behavior|literals|files|envs|env|options)$": true}
          properties:
            name: {type: [string, "null"]}
            namespace: {type: [string, "null"]}
            type: {type: [string, "null"]}
            behavior: {type: [string, "null"]}
            literals: {$ref: "#/$defs/Strings"}
            files: {$ref: "#/$defs/Strings"}
            envs: {$ref: "#/$defs/Strings"}
            env: {type: [string, "null"]}
            options: {$ref: "#/$defs/GeneratorOptions"}

        GeneratorOptions:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(labels|annotations|disableNameSuffixHash|immutable)$": true}
          properties:
            labels: {$ref: "#/$defs/StringMap"}
            annotations: {$ref: "#/$defs/StringMap"}
            disableNameSuffixHash: {type: [boolean, "null"]}
            immutable: {type: [boolean, "null"]}

        Chart:
          type: [object, "null"]
          additionalProperties: false
          patternProperties:
            "(?i)^(name|repo|version|devel|releaseName|nameTemplate|namespace|valuesFile)$": true
            "(?i)^(additionalValuesFiles|valuesInline|valuesMerge|kubeVersion|apiVersions|includeCRDs)$": true
            "(?i)^(skipHooks|skipTests|debug)$": true
          properties:
            name: {type: [string, "null"]}
            repo: {type: [string, "null"]}
            version: {type: [string, "null"]}
            devel: {type: [boolean, "null"]}
            releaseName: {type: [string, "null"]}
            nameTemplate: {type: [string, "null"]}
            namespace: {type: [string, "null"]}
            valuesFile: {type: [string, "null"]}
            additionalValuesFiles: {$ref: "#/$defs/Strings"}
            valuesInline: {type: [object, "null"]}
            valuesMerge: {type: [string, "null"]}
            kubeVersion: {type: [string, "null"]}
            apiVersions: {$ref: "#/$defs/Strings"}
            includeCRDs: {type: [boolean, "null"]}
            skipHooks: {type: [boolean, "null"]}
            skipTests: {type: [boolean, "null"]}
            debug: {type: [boolean, "null"]}

        HelmGlobals:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(chartHome|configHome)$": true}
          properties:
            chartHome: {type: [string, "null"]}
            configHome: {type: [string, "null"]}

        OldChart:
          type: [object, "null"]
          additionalProperties: false
          patternProperties:
            "(?i)^(chartName|chartVersion|chartRepoUrl|chartRepoName|chartHome|helmBin|helmHome|releaseName)$": true
            "(?i)^(releaseNamespace|values|valuesLocal|valuesMerge|extraArgs)$": true
          properties:
            chartName: {type: [string, "null"]}
            chartVersion: {type: [string, "null"]}
            chartRepoUrl: {type: [string, "null"]}
            chartRepoName: {type: [string, "null"]}
            chartHome: {type: [string, "null"]}
            helmBin: {type: [string, "null"]}
            helmHome: {type: [string, "null"]}
            releaseName: {type: [string, "null"]}
            releaseNamespace: {type: [string, "null"]}
            values: {type: [string, "null"]}
            valuesLocal: {type: [object, "null"]}
            valuesMerge: {type: [string, "null"]}
            extraArgs: {$ref: "#/$defs/Strings"}

        SortOptions:
          type: [object, "null"]
          additionalProperties: false
          patternProperties: {"(?i)^(order|legacySortOptions)$": true}
          properties:
            order: {enum: [legacy, fifo]}
            legacySortOptions:
              type: [object, "null"]
              additionalProperties: false
              patternProperties: {"(?i)^(orderFirst|orderLast)$": true}
              properties:
                orderFirst: {$ref: "#/$defs/Strings"}
                orderLast: {$ref: "#/$defs/Strings"}
