# The kinds of nvidia.com/v1alpha1, with the fields of all operator releases together.
$defs:
  DynamoGraphDeployment:
    type: object
    properties:
      spec:
        type: object
        properties:
          services:
            type: object
            maxProperties: 25
            additionalProperties: {$ref: "#/$defs/Service"}
          pvcs: {type: array, maxItems: 100, items: {$ref: "#/$defs/Pvc"}}
          backendFramework: {$ref: "common.yaml#/$defs/Backend"}
          envs: {$ref: "common.yaml#/$defs/Env"}
          annotations: {$ref: "common.yaml#/$defs/StringMap"}
          labels: {$ref: "common.yaml#/$defs/StringMap"}
          restart: {$ref: "common.yaml#/$defs/Restart"}
          priorityClassName: {type: string}
          topologyConstraint:
            type: object
            required: [topologyProfile]
            properties:
              topologyProfile: {$ref: "common.yaml#/$defs/NonEmptyString"}
              packDomain: {$ref: "common.yaml#/$defs/TopologyDomain"}
          experimental: {$ref: "common.yaml#/$defs/GraphExperimental"}
          providerOverride: {$ref: "common.yaml#/$defs/ProviderOverride"}
      status: {$ref: "common.yaml#/$defs/FreeObject"}

  DynamoComponentDeployment:
    type: object
    properties:
      spec:
        $ref: "#/$defs/Service"
        properties:
          backendFramework: {$ref: "common.yaml#/$defs/Backend"}
      status: {$ref: "common.yaml#/$defs/FreeObject"}

  DynamoModel:
    type: object
    properties:
      spec:
        type: object
        required: [modelName, baseModelName]
        properties:
          modelName: {type: string}
          baseModelName: {type: string}
          modelType: {type: string, enum: [base, lora, adapter], default: base}
          source:
            type: object
            required: [uri]
            properties:
              uri: {type: string}
      status: {$ref: "common.yaml#/$defs/FreeObject"}

  DynamoGraphDeploymentRequest:
    type: object
    required: [spec]
    properties:
      spec:
        type: object
        required: [model, backend, profilingConfig]
        properties:
          model: {type: string}
          backend: {type: string, enum: [auto, sglang, trtllm, vllm]}
          runtimeVersionOverride: {$ref: "common.yaml#/$defs/RuntimeVersion"}
          useMocker: {type: boolean, default: false}
          autoApply: {type: boolean, default: false}
          enableGpuDiscovery: {type: boolean}
          profilingConfig:
            type: object
            required: [profilerImage]
            properties:
              profilerImage: {type: string}
              config: {$ref: "common.yaml#/$defs/FreeObject"}
              configMapRef:
                type: object
                required: [name]
                properties:
                  name: {type: string}
                  key: {type: string}
              outputPVC: {type: string}
              resources: {$ref: "kubernetes:core.v1.ResourceRequirements"}
              tolerations: {type: array, items: {$ref: "kubernetes:core.v1.Toleration"}}
              nodeSelector: {$ref: "common.yaml#/$defs/StringMap"}
          deploymentOverrides:
            type: object
            properties:
              name: {type: string}
              namespace: {type: string}
              labels: {$ref: "common.yaml#/$defs/StringMap"}
              annotations: {$ref: "common.yaml#/$defs/StringMap"}
              workersImage: {type: string}
      status: {$ref: "common.yaml#/$defs/FreeObject"}

  Pvc:
    type: object
    required: [name]
    properties:
      name: {type: string}
      create: {type: boolean}
      storageClass: {type: string}
      size: {$ref: "common.yaml#/$defs/Quantity"}
      volumeAccessMode: {type: string}

  Service:
    type: object
    properties:
      # What it is
      serviceName: {type: string}
      componentType: {type: string}
      subComponentType: {type: string}
      runtimeVersionOverride: {$ref: "common.yaml#/$defs/RuntimeVersion"}
      dynamoNamespace: {type: string}
      globalDynamoNamespace: {type: boolean}
      modelRef:
        type: object
        required: [name]
        properties:
          name: {type: string}
          revision: {type: string}
      eppConfig: {$ref: "common.yaml#/$defs/EppConfig"}
      lpx: {$ref: "common.yaml#/$defs/FreeObject"}
      ingress: {$ref: "#/$defs/Ingress"}

      # How many, and where
      replicas: {$ref: "common.yaml#/$defs/Count"}
      minAvailable: {$ref: "common.yaml#/$defs/PositiveCount"}
      scalingAdapter:
        type: object
        properties:
          enabled: {type: boolean, default: false}
      autoscaling: {$ref: "#/$defs/Autoscaling"}
      multinode: {$ref: "common.yaml#/$defs/Multinode"}
      roles: {$ref: "common.yaml#/$defs/Roles"}
      topologyConstraint: {$ref: "common.yaml#/$defs/ComponentTopologyConstraint"}
      providerOverride: {$ref: "common.yaml#/$defs/ProviderOverride"}

      # Its pods
      annotations: {$ref: "common.yaml#/$defs/StringMap"}
      labels: {$ref: "common.yaml#/$defs/StringMap"}
      extraPodMetadata:
        type: object
        properties:
          annotations: {$ref: "common.yaml#/$defs/StringMap"}
          labels: {$ref: "common.yaml#/$defs/StringMap"}
      extraPodSpec: {$ref: "#/$defs/ExtraPodSpec"}
      resources: {$ref: "#/$defs/Resources"}
      envs: {$ref: "common.yaml#/$defs/Env"}
      envFromSecret: {type: string}
      livenessProbe: {$ref: "kubernetes:core.v1.Probe"}
      readinessProbe: {$ref: "kubernetes:core.v1.Probe"}
      volumeMounts:
        type: array
        items:
          type: object
          required: [name]
          properties:
            name: {type: string}
            mountPoint: {type: string}
            useAsCompilationCache: {type: boolean, default: false}
      sharedMemory:
        type: object
        properties:
          disabled: {type: boolean}
          size: {$ref: "common.yaml#/$defs/Quantity"}
      frontendSidecar:
        type: object
        required: [image]
        properties:
          image: {type: string}
          args: {$ref: "common.yaml#/$defs/Strings"}
          envFromSecret: {type: string}
          envs: {$ref: "common.yaml#/$defs/Env"}

      # Recovery
      gpuMemoryService:
        $ref: common.yaml#/$defs/GpuMemoryService
        required: [enabled]
        properties:
          enabled: {type: boolean}
          mode: {$ref: "#/$defs/Layout"}
      failover:
        type: object
        required: [enabled]
        properties:
          enabled: {type: boolean}
          mode: {$ref: "#/$defs/Layout"}
          numShadows: {$ref: "common.yaml#/$defs/PositiveCount", default: 1}
      checkpoint:
        $ref: common.yaml#/$defs/Checkpoint
        properties:
          enabled: {type: boolean, default: false}

  Layout: {type: string, enum: [intraPod, interPod], default: intraPod}

  ExtraPodSpec:
    $ref: kubernetes:core.v1.PodSpec
    required: []
    properties:
      mainContainer: {$ref: "kubernetes:core.v1.Container", required: []}

  Resources:
    type: object
    properties:
      requests: {$ref: "#/$defs/ResourceAmounts"}
      limits: {$ref: "#/$defs/ResourceAmounts"}
      claims:
        type: array
        items:
          type: object
          required: [name]
          properties:
            name: {type: string}
            request: {type: string}

  # Strings, unlike a container's resources: `gpu: 1` is refused.
  ResourceAmounts:
    type: object
    properties:
      cpu: {type: string}
      memory: {type: string}
      gpu: {type: string}
      gpuType: {type: string}
      custom: {$ref: "common.yaml#/$defs/StringMap"}

  Ingress:
    type: object
    properties:
      enabled: {type: boolean}
      host: {type: string}
      hostPrefix: {type: string}
      hostSuffix: {type: string}
      useVirtualService: {type: boolean}
      virtualServiceGateway: {type: string}
      ingressControllerClassName: {type: string}
      annotations: {$ref: "common.yaml#/$defs/StringMap"}
      labels: {$ref: "common.yaml#/$defs/StringMap"}
      tls:
        type: object
        properties:
          secretName: {type: string}

  Autoscaling:
    type: object
    properties:
      enabled: {type: boolean}
      minReplicas: {$ref: "common.yaml#/$defs/Int32"}
      maxReplicas: {$ref: "common.yaml#/$defs/Int32"}
      behavior: {$ref: "kubernetes:autoscaling.v2.HorizontalPodAutoscalerBehavior"}
      metrics: {type: array, items: {$ref: "kubernetes:autoscaling.v2.MetricSpec"}}
