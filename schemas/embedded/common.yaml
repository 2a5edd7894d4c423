# Kubernetes' own types as generated CRDs embed them, and small shapes that many operators use.
$defs:
  # Unlike a Pod, a CRD refuses a key that is repeated in one of these lists.
  PodTemplate:
    $ref: kubernetes:core.v1.PodTemplateSpec
    properties:
      spec:
        $ref: kubernetes:core.v1.PodSpec
        properties:
          containers: {$ref: "#/$defs/ByName", items: {$ref: "#/$defs/Container"}}
          initContainers: {$ref: "#/$defs/ByName", items: {$ref: "#/$defs/Container"}}
          volumes: {$ref: "#/$defs/ByName", items: {$ref: "kubernetes:core.v1.Volume"}}
          imagePullSecrets: {$ref: "#/$defs/ByName", items: {$ref: "kubernetes:core.v1.LocalObjectReference"}}
          resourceClaims: {$ref: "#/$defs/ByName", items: {$ref: "kubernetes:core.v1.PodResourceClaim"}}
          schedulingGates: {$ref: "#/$defs/ByName", items: {$ref: "kubernetes:core.v1.PodSchedulingGate"}}
          hostAliases:
            $ref: "#/$defs/Keyed"
            x-kubernetes-list-map-keys: [ip]
            items: {$ref: "kubernetes:core.v1.HostAlias"}
          topologySpreadConstraints:
            $ref: "#/$defs/Keyed"
            x-kubernetes-list-map-keys: [topologyKey, whenUnsatisfiable]
            items: {$ref: "kubernetes:core.v1.TopologySpreadConstraint"}

  Container:
    $ref: kubernetes:core.v1.Container
    properties:
      resources: {$ref: "#/$defs/Resources"}
      env: {$ref: "#/$defs/ByName", items: {$ref: "kubernetes:core.v1.EnvVar"}}
      ports:
        $ref: "#/$defs/Keyed"
        x-kubernetes-list-map-keys: [containerPort, protocol]
        items: {$ref: "kubernetes:core.v1.ContainerPort"}
      volumeMounts:
        $ref: "#/$defs/Keyed"
        x-kubernetes-list-map-keys: [mountPath]
        items: {$ref: "kubernetes:core.v1.VolumeMount"}
      volumeDevices:
        $ref: "#/$defs/Keyed"
        x-kubernetes-list-map-keys: [devicePath]
        items: {$ref: "kubernetes:core.v1.VolumeDevice"}

  Resources:
    $ref: kubernetes:core.v1.ResourceRequirements
    properties:
      claims: {$ref: "#/$defs/ByName", items: {$ref: "kubernetes:core.v1.ResourceClaim"}}

  Keyed: {type: array, x-kubernetes-list-type: map}
  ByName: {$ref: "#/$defs/Keyed", x-kubernetes-list-map-keys: [name]}
  Int: {type: integer, format: int32}
  Count: {type: integer, format: int32, minimum: 0}
  Strings: {type: array, items: {type: string}}
  StringMap: {type: object, additionalProperties: {type: string}}
  Subdomain: {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}
  Metrics: {type: array, items: {$ref: "kubernetes:autoscaling.v2.MetricSpec"}}

  # Only the operator writes it.
  Status: {type: object, x-kubernetes-preserve-unknown-fields: true}
