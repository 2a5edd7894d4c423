# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The structures that many kinds embed, and the syntaxes that the pack's rules share.
source: kubernetes/apimachinery, pkg/util/validation
component: kubernetes
versions: {kubernetes: 1.34.0}

functions:
  isLabel:
    params: [text]
    body: "!format.dns1123Label().validate(text).hasValue()"
  is1035Label:
    params: [text]
    body: "!format.dns1035Label().validate(text).hasValue()"
  isSubdomain:
    params: [text]
    body: "!format.dns1123Subdomain().validate(text).hasValue()"
  isQualifiedName:
    params: [text]
    body: "!format.qualifiedName().validate(text).hasValue()"
  isLabelValue:
    params: [text]
    body: "!format.labelValue().validate(text).hasValue()"
  isPort:
    params: [number]
    body: number >= 1 && number <= 65535
  isPortName:
    params: [text]
    body: size(text) <= 15 && isLabel(text) && !text.contains('--') && text.upperAscii() != text
  isConfigKey:
    params: [text]
    body: >-
      size(text) <= 253 && text.matches('^[-._a-zA-Z0-9]+$')
      && text != '.' && !text.startsWith('..')
  hasBackstep:
    params: [location]
    body: "'..' in location.split('/')"
  staysInside:
    params: [location]
    body: "!location.startsWith('/') && !hasBackstep(location)"
  # Older fields take IPv4 numbers with leading zeros, and IPv4 addresses mapped into IPv6.
  isLegacyIP:
    params: [text]
    body: >-
      isIP(plainIP(text)) || text.matches(r'(?i)^(0*::|(0+:){5})ffff(:[\da-f]{1,4}){2}$')
  # An amount is a count of pods, or a percentage of them.
  isAmount:
    params: [value]
    body: >-
      type(value) == string
      ? value.endsWith('%') && value.substring(0, size(value) - 1).matches('^[0-9]+$')
      : value >= 0
  amountOf:
    params: [value]
    body: "type(value) == string ? double(value.replace('%', '')) : double(value)"
  # Whether a label selector can be evaluated. Other rules report one that cannot.
  isSoundSelector:
    params: [selector]
    body: >-
      !has(selector.matchExpressions) || selector.matchExpressions.all(e,
        has(e.key) && e.?operator.orValue('') in (has(e.values) ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist']))
  fieldsAmong:
    params: [mapping, names]
    body: mapping.filter(name, name in names)
  # Unlike changedFields, this tells `securityContext: {}` from none, as the server does.
  changesIn:
    params: [new, old]
    body: "new == old ? [] : merge(old, new).filter(name, new[?name] != old[?name])"
  containersOf:
    params: [pod]
    body: pod.?containers.orValue([]) + pod.?initContainers.orValue([])

parts:
  JobSpec:
    - {apiVersion: batch/v1, kind: Job, at: spec}
    - {apiVersion: batch/v1, kind: CronJob, at: spec.jobTemplate.spec}

  PodTemplate:
    - {apiVersion: v1, kind: Pod}
    - {apiVersion: v1, kind: PodTemplate, at: template}
    - {apiVersion: v1, kind: ReplicationController, at: spec.template}
    - apiVersion: apps/v1
      kind: [Deployment, ReplicaSet, StatefulSet, DaemonSet]
      at: spec.template
    - {part: JobSpec, at: template}
    # In custom resources that no pack describes. Their operators may complete what is written.
    - {shape: [metadata, spec.containers.*.image, spec.volumes], incomplete: true}
    - at: [spec.template, spec.jobTemplate.spec.template]
      when: type(dyn(self).?spec.?containers.orValue(null)) == list
      fallback: true
      incomplete: true

  PodSpec:
    - {part: PodTemplate, at: spec}
    - {shape: [containers.*.image, volumes, restartPolicy, nodeName], incomplete: true}

  Container:
    - {part: PodSpec, at: [containers.*, initContainers.*]}
    - {shape: [image, command, env.*.valueFrom, volumeMounts, terminationMessagePath], incomplete: true}

  # An operator's pack names as a KeptPodSpec an incomplete pod whose content the operator passes on, whatever it adds.
  # It is judged a second time, as complete, and the error that is found on this way stands for the warning.
  # The rules on what an operator may add (images, volumes, claims) do not match these parts, and no defaults do.
  KeptContainer:
    - {part: KeptPodSpec, at: [containers.*, initContainers.*]}
  KeptProbe:
    - {part: KeptContainer, at: livenessProbe|readinessProbe|startupProbe, when: "!isMerged"}
  KeptLifecycleHandler:
    - {part: KeptContainer, at: lifecycle.postStart|preStop}
  KeptVolume:
    - {part: KeptPodSpec, at: volumes.*}
  KeptVolumeFile:
    - part: KeptVolume
      at: &files
        - configMap|secret|downwardAPI.items.*
        - projected.sources.*.configMap|secret|downwardAPI.items.*

  InitContainer:
    - {part: [PodSpec, KeptPodSpec], at: initContainers.*}

  Probe:
    - {part: Container, at: livenessProbe|readinessProbe|startupProbe}

  LifecycleHandler:
    - {part: Container, at: lifecycle.postStart|preStop}

  ResourceRequirements:
    - {part: [PodSpec, Container], at: resources}

  Volume:
    - {part: PodSpec, at: volumes.*}

  # The sources that a PersistentVolume can have too.
  VolumeSource:
    - {part: Volume}

  # A file of a volume, made from a key of a ConfigMap or Secret, or from a field of the pod.
  VolumeFile:
    - {part: Volume, at: *files}

  PersistentVolumeClaimSpec:
    - {part: Volume, at: ephemeral.volumeClaimTemplate.spec}
    - {apiVersion: apps/v1, kind: StatefulSet, at: spec.volumeClaimTemplates.*.spec}

  Toleration:
    - {part: [PodSpec, KeptPodSpec], at: tolerations.*}

  NodeSelectorTerm:
    - part: [PodSpec, KeptPodSpec]
      at: affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.*
    - part: [PodSpec, KeptPodSpec]
      at: affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.*.preference
      let: {anyNodeLabelValue: "true"}

  PodAffinity:
    - {part: [PodSpec, KeptPodSpec], at: affinity.podAffinity|podAntiAffinity}

  PodAffinityTerm:
    - part: PodAffinity
      at:
        - requiredDuringSchedulingIgnoredDuringExecution.*
        - preferredDuringSchedulingIgnoredDuringExecution.*.podAffinityTerm

  LabelSelector:
    - apiVersion: apps/v1
      kind: [Deployment, ReplicaSet, StatefulSet, DaemonSet]
      at: spec.selector
    - {apiVersion: batch/v1, kind: Job, at: spec.selector}
    - {part: PodAffinityTerm, at: labelSelector|namespaceSelector}
    - {part: [PodSpec, KeptPodSpec], at: topologySpreadConstraints.*.labelSelector}

  # A Pod is a known kind and a PodTemplate at once, and its metadata counts only as the first.
  Labels:
    - {known: true, at: metadata.labels}
    - {part: PodTemplate, at: metadata.labels, when: object.kind != 'Pod'}
    - {part: [PodSpec, KeptPodSpec], at: nodeSelector}
    - {part: LabelSelector, at: matchLabels}
    - {part: Volume, at: ephemeral.volumeClaimTemplate.metadata.labels}

  Annotations:
    - {known: true, at: metadata.annotations}
    - {part: PodTemplate, at: metadata.annotations, when: object.kind != 'Pod'}
    - {part: Volume, at: ephemeral.volumeClaimTemplate.metadata.annotations}

let:
  # Whether a NodeSelectorTerm may compare with values that no label can have.
  anyNodeLabelValue: "false"
  # Whether the operator lays a kept pod over one of its own, which may replace names, probes and repeated entries.
  isMerged: "false"
