# RayCluster, ray.io/v1, as of KubeRay 1.7. Jobs and services embed its ClusterSpec.
$defs:
  RayCluster:
    type: object
    properties:
      spec: {$ref: "#/$defs/ClusterSpec"}
      status: {$ref: "#/$defs/Status"}

  ClusterSpec:
    type: object
    required: [headGroupSpec]
    properties:
      rayVersion: {type: string}
      suspend: {type: boolean}
      managedBy: {type: string}
      headGroupSpec: {$ref: "#/$defs/HeadGroup"}
      headServiceAnnotations: {$ref: "#/$defs/StringMap"}
      workerGroupSpecs:
        type: array
        items: {$ref: "#/$defs/WorkerGroup"}
        x-kubernetes-patch-merge-key: groupName
      enableInTreeAutoscaling: {type: boolean}
      autoscalerOptions: {$ref: "#/$defs/Autoscaler"}
      gcsFaultToleranceOptions: {$ref: "#/$defs/FaultTolerance"}
      networkPolicy: {$ref: "#/$defs/NetworkPolicy"}
      authOptions:
        type: object
        properties:
          mode: {type: string, enum: [disabled, token]}
          secretName: {type: string}
          enableK8sTokenAuth: {type: boolean}
      tlsOptions:
        type: object
        properties:
          enabled: {type: boolean}
      historyServerOptions:
        type: object
        properties:
          collectorOptions: {$ref: "#/$defs/Sidecar"}
      upgradeStrategy:
        type: object
        properties:
          type: {type: string, enum: [Recreate, None]}

  HeadGroup:
    type: object
    required: [template]
    properties:
      template: {$ref: "#/$defs/PodTemplate"}
      rayStartParams: {$ref: "#/$defs/StringMap"}
      resources: {$ref: "#/$defs/StringMap"}
      labels: {$ref: "#/$defs/StringMap"}
      serviceType: {type: string}
      headService: {$ref: "#/$defs/Service"}
      enableIngress: {type: boolean}
      ingressOptions:
        type: object
        properties:
          host: {type: string}
          path: {type: string}
          pathType: {type: string, enum: [Exact, Prefix, ImplementationSpecific]}
          tls: {type: array, items: {$ref: "kubernetes:networking.v1.IngressTLS"}}

  WorkerGroup:
    type: object
    # The defaults are applied first, so the two bounds may be left out.
    required: [groupName, template, minReplicas, maxReplicas]
    properties:
      groupName: {type: string}
      template: {$ref: "#/$defs/PodTemplate"}
      rayStartParams: {$ref: "#/$defs/StringMap"}
      resources: {$ref: "#/$defs/StringMap"}
      labels: {$ref: "#/$defs/StringMap"}
      replicas: {type: integer, format: int32, default: 0}
      minReplicas: {type: integer, format: int32, default: 0}
      maxReplicas: {type: integer, format: int32, default: 2147483647}
      numOfHosts: {type: integer, format: int32, default: 1}
      priority: {type: integer, format: int32, default: 0}
      idleTimeoutSeconds: {type: integer, format: int32}
      suspend: {type: boolean}
      scaleStrategy: {$ref: "#/$defs/ScaleStrategy"}

  ScaleStrategy:
    type: object
    properties:
      workersToDelete: {$ref: "#/$defs/Strings"}

  # What can be set on each container that the operator adds.
  Sidecar:
    type: object
    properties:
      image: {type: string}
      imagePullPolicy: {type: string}
      env: {type: array, items: {$ref: "kubernetes:core.v1.EnvVar"}}
      resources: {$ref: "#/$defs/Resources"}

  Autoscaler:
    $ref: "#/$defs/Sidecar"
    properties:
      version: {type: string, enum: [v1, v2]}
      upscalingMode: {type: string, enum: [Default, Aggressive, Conservative]}
      idleTimeoutSeconds: {type: integer, format: int32}
      command: {$ref: "#/$defs/Strings"}
      args: {$ref: "#/$defs/Strings"}
      envFrom: {type: array, items: {$ref: "kubernetes:core.v1.EnvFromSource"}}
      volumeMounts: {type: array, items: {$ref: "kubernetes:core.v1.VolumeMount"}}
      securityContext: {$ref: "kubernetes:core.v1.SecurityContext"}

  FaultTolerance:
    type: object
    properties:
      backend: {type: string, enum: [redis, rocksdb]}
      redisAddress: {type: string}
      redisUsername: {$ref: "#/$defs/Credential"}
      redisPassword: {$ref: "#/$defs/Credential"}
      externalStorageNamespace: {type: string}
      storage:
        type: object
        properties:
          claimName: {type: string}
          subPath: {type: string}
          size: {format: quantity}
          storageClassName: {type: string}
          accessModes: {$ref: "#/$defs/Strings"}
          deletionPolicy: {type: string, enum: [DeleteWithCluster, Retain]}

  Credential:
    type: object
    properties:
      value: {type: string}
      valueFrom: {$ref: "kubernetes:core.v1.EnvVarSource"}

  NetworkPolicy:
    type: object
    properties:
      mode: {type: string, enum: [DenyAll, DenyAllIngress, DenyAllEgress], default: DenyAll}
      head: {$ref: "#/$defs/NetworkRules"}
      worker: {$ref: "#/$defs/NetworkRules"}
      workerGroups:
        $ref: "#/$defs/Keyed"
        x-kubernetes-list-map-keys: [groupName]
        items:
          $ref: "#/$defs/NetworkRules"
          required: [groupName]
          properties:
            groupName: {type: string}

  NetworkRules:
    type: object
    properties:
      ingressRules: {type: array, items: {$ref: "kubernetes:networking.v1.NetworkPolicyIngressRule"}}
      egressRules: {type: array, items: {$ref: "kubernetes:networking.v1.NetworkPolicyEgressRule"}}

  PodTemplate: {$ref: "builtin:embedded/common.yaml#/$defs/PodTemplate"}
  Resources: {$ref: "builtin:embedded/common.yaml#/$defs/Resources"}
  Keyed: {$ref: "builtin:embedded/common.yaml#/$defs/Keyed"}

  Service:
    $ref: kubernetes:core.v1.Service
    properties:
      spec:
        $ref: kubernetes:core.v1.ServiceSpec
        properties:
          ports:
            $ref: "#/$defs/Keyed"
            x-kubernetes-list-map-keys: [port, protocol]
            items: {$ref: "kubernetes:core.v1.ServicePort"}

  Strings: {type: array, items: {type: string}}
  StringMap: {type: object, additionalProperties: {type: string}}

  # Only the operator writes it.
  Status: {type: object, x-kubernetes-preserve-unknown-fields: true}
