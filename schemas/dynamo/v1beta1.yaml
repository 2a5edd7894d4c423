# The kinds of nvidia.com/v1beta1, with the fields of all operator releases together.
$defs:
  DynamoGraphDeployment:
    type: object
    properties:
      spec:
        type: object
        properties:
          components:
            type: array
            maxItems: 25
            # The rule component-names demands unique names, and more.
            x-kubernetes-patch-merge-key: name
            items:
              $ref: "#/$defs/Component"
              required: [name]
              properties:
                providerOverride: {$ref: "common.yaml#/$defs/ProviderOverride"}
          backendFramework: {$ref: "common.yaml#/$defs/Backend"}
          env: {$ref: "common.yaml#/$defs/Env"}
          annotations: {$ref: "common.yaml#/$defs/StringMap"}
          labels: {$ref: "common.yaml#/$defs/StringMap"}
          restart: {$ref: "common.yaml#/$defs/Restart"}
          priorityClassName: {type: string}
          topologyConstraint:
            type: object
            required: [clusterTopologyName]
            properties:
              clusterTopologyName: {$ref: "common.yaml#/$defs/NonEmptyString"}
              packDomain: {$ref: "common.yaml#/$defs/TopologyDomain"}
          experimental: {$ref: "common.yaml#/$defs/GraphExperimental"}
          providerOverride: {$ref: "common.yaml#/$defs/ProviderOverride"}
      status: {$ref: "common.yaml#/$defs/FreeObject"}

  DynamoComponentDeployment:
    type: object
    properties:
      spec:
        $ref: "#/$defs/Component"
        properties:
          backendFramework: {$ref: "common.yaml#/$defs/Backend"}
      status: {$ref: "common.yaml#/$defs/FreeObject"}

  DynamoGraphDeploymentRequest:
    type: object
    required: [spec]
    properties:
      spec: {$ref: "#/$defs/Request"}
      status: {$ref: "common.yaml#/$defs/FreeObject"}

  Component:
    type: object
    properties:
      # What it is
      name:
        type: string
        minLength: 1
        maxLength: 63
        pattern: ^[A-Za-z0-9]([-A-Za-z0-9]*[A-Za-z0-9])?$
      type: {type: string, enum: [frontend, worker, prefill, decode, planner, epp, lpx]}
      runtimeVersionOverride: {$ref: "common.yaml#/$defs/RuntimeVersion"}
      globalDynamoNamespace: {type: boolean}
      modelRef:
        type: object
        required: [name]
        properties:
          name: {$ref: "common.yaml#/$defs/NonEmptyString"}
          revision: {type: string}
      eppConfig: {$ref: "common.yaml#/$defs/EppConfig"}
      lpx: {$ref: "common.yaml#/$defs/FreeObject"}

      # How many, and where
      replicas: {$ref: "common.yaml#/$defs/Count"}
      minAvailable: {$ref: "common.yaml#/$defs/PositiveCount"}
      scalingAdapter: {type: object, properties: {}}
      multinode: {$ref: "common.yaml#/$defs/Multinode"}
      roles: {$ref: "common.yaml#/$defs/Roles"}
      topologyConstraint: {$ref: "common.yaml#/$defs/ComponentTopologyConstraint"}

      # Its pods
      podTemplate: {$ref: "kubernetes:core.v1.PodTemplateSpec"}
      sharedMemorySize: {$ref: "common.yaml#/$defs/Quantity"}
      frontendSidecar: {type: string}
      compilationCache:
        type: object
        required: [pvcName]
        properties:
          pvcName: {$ref: "common.yaml#/$defs/NonEmptyString"}
          mountPath: {type: string}

      experimental:
        type: object
        properties:
          gpuMemoryService:
            $ref: common.yaml#/$defs/GpuMemoryService
            properties:
              mode: {$ref: "#/$defs/Layout"}
          failover:
            type: object
            properties:
              mode: {$ref: "#/$defs/Layout"}
              numShadows: {type: integer, minimum: 1, maximum: 1, default: 1}
          checkpoint: {$ref: "common.yaml#/$defs/Checkpoint"}
          grove:
            type: object
            properties:
              forceScalingGroup: {type: boolean}

  Layout: {type: string, enum: [IntraPod, InterPod], default: IntraPod}

  Request:
    type: object
    required: [model]
    properties:
      model: {$ref: "common.yaml#/$defs/NonEmptyString"}
      backend: {type: string, enum: [auto, sglang, trtllm, vllm], default: auto}
      searchStrategy: {type: string, enum: [rapid, thorough], default: rapid}
      autoApply: {type: boolean, default: true}
      image: {type: string}
      runtimeVersionOverride: {type: string}
      modelCache:
        type: object
        properties:
          pvcName: {type: string}
          pvcModelPath: {type: string}
          pvcMountPath: {type: string, default: /opt/model-cache}
      hardware:
        type: object
        properties:
          # An enum upstream, but one that grows with every release.
          gpuSku: {type: string}
          vramMb: {type: number}
          totalGpus: {$ref: "common.yaml#/$defs/Int32"}
          numGpusPerNode: {$ref: "common.yaml#/$defs/Int32"}
          interconnect: {type: string}
          rdma: {type: boolean}
      workload:
        type: object
        properties:
          isl: {$ref: "common.yaml#/$defs/Int32", default: 4000}
          osl: {$ref: "common.yaml#/$defs/Int32", default: 1000}
          concurrency: {type: number}
          requestRate: {type: number}
      sla:
        type: object
        properties:
          ttft: {type: number}
          itl: {type: number}
          e2eLatency: {type: number}
          optimizationType: {type: string, enum: [latency, throughput]}
      overrides:
        type: object
        properties:
          profilingJob: {$ref: "kubernetes:batch.v1.JobSpec"}
          trustRemoteCode: {type: boolean}
          # Only a piece of a graph, so no rule on graphs applies to it.
          dgd:
            $ref: common.yaml#/$defs/FreeObject
            required: [apiVersion, kind]
            properties:
              apiVersion: {type: string}
              kind: {type: string}
      features:
        type: object
        properties:
          planner: {$ref: "common.yaml#/$defs/FreeObject"}
          kvRouter:
            type: object
            properties:
              enabled: {type: boolean}
          mocker:
            type: object
            properties:
              enabled: {type: boolean}
