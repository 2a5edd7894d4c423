# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: KubeRay's kinds, and the specs that they embed in each other.
source: ray-project/kuberay v1.7.0, ray-operator/config/crd/bases
component: kuberay-operator
aliases: [kuberay]
uses: [helm]

kinds:
  - {apiVersion: ray.io/v1, kind: RayCluster, exhaustiveFor: {kuberay-operator: ">=1.2.2 <=1.7.0"}, schema: "builtin:kuberay/cluster.yaml#/$defs/RayCluster"}
  - {apiVersion: ray.io/v1, kind: RayService, exhaustiveFor: {kuberay-operator: ">=1.2.2 <=1.7.0"}, schema: "builtin:kuberay/service.yaml#/$defs/RayService"}
  - {apiVersion: ray.io/v1, kind: RayJob, exhaustiveFor: {kuberay-operator: ">=1.5.0 <=1.7.0"}, schema: "builtin:kuberay/job.yaml#/$defs/RayJob"}
  - {apiVersion: ray.io/v1, kind: RayCronJob, exhaustiveFor: {kuberay-operator: ">=1.2.2 <=1.7.0"}, schema: "builtin:kuberay/job.yaml#/$defs/RayCronJob"}
  - {apiVersion: ray.io/v1alpha1, kind: RayCluster, schema: "builtin:kuberay/v1alpha1.yaml#/$defs/RayCluster"}
  - {apiVersion: ray.io/v1alpha1, kind: RayService, schema: "builtin:kuberay/v1alpha1.yaml#/$defs/RayService"}
  - {apiVersion: ray.io/v1alpha1, kind: RayJob, schema: "builtin:kuberay/v1alpha1.yaml#/$defs/RayJob"}

parts:
  RayJobSpec:
    - {apiVersion: ray.io/*, kind: RayJob, at: spec}
    - {apiVersion: ray.io/*, kind: RayCronJob, at: spec.jobTemplate}

  RayClusterSpec:
    - {apiVersion: ray.io/*, kind: RayCluster, at: spec}
    - {apiVersion: ray.io/*, kind: RayService, at: spec.rayClusterConfig}
    - {part: RayJobSpec, at: rayClusterSpec}

  # The operator adds commands, ports, variables, volumes and containers to these.
  PodTemplate:
    - {part: RayClusterSpec, at: [headGroupSpec.template, workerGroupSpecs.*.template], incomplete: true}
    - {part: RayJobSpec, at: submitterPodTemplate, incomplete: true}

  RayGroup:
    - {part: RayClusterSpec, at: [headGroupSpec, workerGroupSpecs.*]}

  RayPodTemplate:
    - {part: RayGroup, at: template}
    - {part: RayJobSpec, at: submitterPodTemplate}

  # But it passes on what is written, so a fault there is an error.
  KeptPodSpec:
    - {part: RayPodTemplate, at: spec}
  ResourceRequirements:
    - {part: RayPodTemplate, at: spec.containers|initContainers.*.resources}
  # It overwrites labels of its own, and those that the group has too.
  Labels:
    - part: RayGroup
      at: template.metadata.labels
      when: "!has(root.labels) && !self.exists(name, name.startsWith('ray.io/'))"
  Annotations:
    - {part: RayPodTemplate, at: metadata.annotations}

let:
  # The policy assumes no version, so that rules can tell one that is known from this stand-in.
  operatorVersion: versions[?'kuberay-operator'].orValue('1.7.0')

  # Whether the operator makes a RayCluster from this object, instead of this being one.
  embedsCluster: object.kind != 'RayCluster'

  # Whether the object is a job that runs on an existing cluster.
  selectsCluster: >-
    size((object.kind == 'RayCronJob' ? object.?spec.?jobTemplate.?clusterSelector : object.?spec.?clusterSelector)
    .orValue({})) > 0

  # The annotations that configure the cluster. A RayCronJob does not pass its own on to its jobs.
  clusterAnnotations: "object.kind == 'RayCronJob' ? {} : object.?metadata.?annotations.orValue({})"

  # This apiVersion's entry in the kind's real CRD, where that is given.
  crdVersion: >-
    lookup('apiextensions.k8s.io', 'CustomResourceDefinition', '', object.kind.lowerAscii() + 's.ray.io')
    .optFlatMap(crd, crd.spec.versions.filter(v, 'ray.io/' + v.name == object.apiVersion)[?0])

  # Whether that CRD has KubeRay's own validation rules. Those that this pack restates then keep quiet.
  crdHasRules: >-
    crdVersion.?schema.?openAPIV3Schema.?properties.?spec
    .optFlatMap(spec, object.kind == 'RayCronJob' ? spec.?properties.?jobTemplate : optional.of(spec))
    .?properties.?managedBy[?'x-kubernetes-validations'].hasValue()

functions:
  operatorIsAtLeast:
    params: [version]
    body: inRange(operatorVersion, '>=' + version + '-0')

  # Ray runs in a pod's first container, whatever its name.
  headEnv:
    params: [cluster]
    body: cluster.?headGroupSpec.?template.?spec.?containers[?0].?env.orValue([])
  autoscales:
    params: [cluster]
    body: cluster.?enableInTreeAutoscaling.orValue(false)
  runsAutoscalerV2:
    params: [cluster]
    body: autoscales(cluster) && cluster.?autoscalerOptions.?version.orValue('') == 'v2'
  shutsDown:
    params: [job]
    body: job.?shutdownAfterJobFinishes.orValue(false)
  neverRestarts:
    params: [restartPolicy]
    body: restartPolicy in ['', 'Never']

  # Whether rayVersion is at least 2.minor. It is not semver: two numbers count, and any suffix is ignored.
  rayIsAtLeast:
    params: [cluster, minor]
    body: >-
      cel.bind(text, cluster.?rayVersion.orValue(''),
      text.matches(r'^\s*v?(0|[1-9][0-9]*)\.[0-9]+.*$')
      && cel.bind(numbers, text.findAll('[0-9]+', 2).map(digits, double(digits)),
      numbers[0] > 2.0 || numbers[0] == 2.0 && numbers[1] >= double(minor)))
  describeRayVersion:
    params: [cluster]
    body: >-
      cluster.?rayVersion.orValue('') == '' ? 'rayVersion is not set'
      : 'rayVersion is ' + toJson(cluster.rayVersion)
