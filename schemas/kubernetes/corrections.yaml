# Where the API server's OpenAPI document differs from what the server does.
# After a change here, run `python tools/generate_schemas.py`.
#
# The schemas are applied before the `defaults` of the kubernetes pack, so a field that the server
# defaults is optional. A required field is missing when it holds "", 0, false or an empty list,
# unless it is a Go pointer. A struct that is not a pointer is always there, so it is never required.

# The beta versions that get a schema. Their types have the corrections of their namesakes in v1.
betas: [resource.k8s.io/v1beta1, resource.k8s.io/v1beta2]

# Listed as required, but the server defaults it, takes its zero value, or does not look.
optional:
  apiextensions.v1.CustomResourceConversion: [strategy]
  apiextensions.v1.CustomResourceDefinitionVersion: [served, storage]
  apiextensions.v1.WebhookConversion: [conversionReviewVersions]
  apps.v1.ControllerRevision: [revision]
  batch.v1.PodFailurePolicy: [rules]
  batch.v1.PodFailurePolicyOnPodConditionsPattern: [status]
  core.v1.HTTPHeader: [value]
  core.v1.ISCSIPersistentVolumeSource: [lun]
  core.v1.ISCSIVolumeSource: [lun]
  core.v1.LimitRangeSpec: [limits]
  core.v1.ScaleIOPersistentVolumeSource: [secretRef]
  core.v1.ScaleIOVolumeSource: [secretRef]
  core.v1.SleepAction: [seconds]
  core.v1.Sysctl: [value]
  discovery.v1.EndpointSlice: [endpoints]
  discovery.v1.ForZone: [name]
  rbac.v1.RoleRef: [apiGroup]
  resource.v1beta1.DeviceRequest: [deviceClassName]
  resource.v1.ResourcePool: [generation]
  scheduling.v1.PriorityClass: [value]
  storage.v1.CSINodeSpec: [drivers]
  storage.v1.TokenRequest: [audience]
  # Dropped unread while their feature gates are off, as they are by default.
  core.v1.ClusterTrustBundleProjection: [path]
  core.v1.ContainerRestartRule: [action]
  core.v1.ContainerRestartRuleOnExitCodes: [operator]
  core.v1.FileKeySelector: [key, path, volumeName]
  core.v1.PodCertificateProjection: [keyType, signerName]
  resource.v1.CapacityRequestPolicyRange: [min]
  resource.v1.CounterSet: [counters, name]
  resource.v1.DeviceCounterConsumption: [counters, counterSet]
  resource.v1.DeviceTaint: [effect, key]

# Not listed as required, but refused when missing. Types embedded in operators' schemas are spared.
required: {}

# Lists and maps that the server tells apart from an absent one when they are empty.
empty:
  apiextensions.v1.JSONSchemaProps: [dependencies]
  autoscaling.v2.HPAScalingRules: [policies]

# Fields that are dropped while a gate is off that 1.34 has on. The kubernetes pack has the others.
gates:
  apiextensions.v1.CustomResourceDefinitionVersion: {selectableFields: CustomResourceFieldSelectors}
  batch.v1.JobSpec: {successPolicy: JobSuccessPolicy}
  core.v1.Container: {resizePolicy: InPlacePodVerticalScaling}
  core.v1.LifecycleHandler: {sleep: PodLifecycleSleepAction}
  core.v1.PersistentVolumeClaimSpec: {volumeAttributesClassName: VolumeAttributesClass}
  core.v1.PodAffinityTerm: {matchLabelKeys: MatchLabelKeysInPodAffinity, mismatchLabelKeys: MatchLabelKeysInPodAffinity}
  core.v1.PodSecurityContext: {seLinuxChangePolicy: SELinuxChangePolicy, supplementalGroupsPolicy: SupplementalGroupsPolicy}
  core.v1.PodSpec: {hostUsers: UserNamespacesSupport, resourceClaims: DynamicResourceAllocation, resources: PodLevelResources}
  core.v1.ResourceRequirements: {claims: DynamicResourceAllocation}
  core.v1.ServiceSpec: {trafficDistribution: ServiceTrafficDistribution}
  core.v1.VolumeMount: {recursiveReadOnly: RecursiveReadOnlyMounts}
  resource.v1beta1.DeviceRequest: {adminAccess: DRAAdminAccess, firstAvailable: DRAPrioritizedList}
  resource.v1beta2.DeviceRequest: {firstAvailable: DRAPrioritizedList}
  resource.v1beta2.ExactDeviceRequest: {adminAccess: DRAAdminAccess}

# The stable kinds that came after the server from which these schemas are made, and that live in a namespace.
namespaced: [PodCertificateRequest]

# Keywords to set on a field. Null removes one.
fields:
  core.v1.HTTPHeader:
    value: {default: ""}
  core.v1.Lifecycle:
    stopSignal: {enum: null} # dropped while its feature gate is off
  core.v1.ServiceAccount:
    secrets: {x-needs-key: true}
  core.v1.Sysctl:
    value: {default: ""}
  flowcontrol.v1.FlowSchemaSpec:
    matchingPrecedence: {default: null} # 0 asks for the default, as in the next three
  flowcontrol.v1.QueuingConfiguration:
    handSize: {default: null}
    queueLengthLimit: {default: null}
    queues: {default: null}
  meta.v1.ObjectMeta:
    ownerReferences: {x-drops-repeats: true}
  resource.v1.DeviceTaint:
    effect: {enum: null} # dropped while its feature gate is off
  storage.v1.StorageClass:
    reclaimPolicy: {enum: ["", Delete, Retain]}
  storage.v1.TokenRequest:
    audience: {default: ""}

# Types that read their own JSON, written out whole.
types:
  api.resource.Quantity: {format: quantity}
  apiextensions.v1.JSON: {x-kubernetes-preserve-unknown-fields: true}
  apiextensions.v1.JSONSchemaPropsOrArray:
    {$ref: "kubernetes:apiextensions.v1.JSONSchemaProps", x-go-or: array}
  apiextensions.v1.JSONSchemaPropsOrBool:
    {$ref: "kubernetes:apiextensions.v1.JSONSchemaProps", x-go-or: boolean}
  apiextensions.v1.JSONSchemaPropsOrStringArray:
    {$ref: "kubernetes:apiextensions.v1.JSONSchemaProps", x-go-or: array}
  meta.v1.FieldsV1: {x-kubernetes-preserve-unknown-fields: true}
  meta.v1.MicroTime: {type: string, format: micro-time}
  meta.v1.Time: {type: string, format: date-time}
  pkg.runtime.RawExtension: {x-kubernetes-preserve-unknown-fields: true}
  util.intstr.IntOrString: {x-kubernetes-int-or-string: true, format: int32}
