# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: Fields that the KubeRay release in use does not have, or still requires.
source: ray-project/kuberay, ray-operator/config/crd/bases at each release from v1.0.0 to v1.7.0
match: {part: RayClusterSpec}

rules:
  # policycheck: ignore policy/unknown-field -- the schema is that of the newest release
  - id: removed-field
    description: A field that a release has removed is refused or dropped.
    requires: {kuberay-operator: ">=1.1.0"}
    pointAt: key
    cases:
      - at: headGroupSpec
        assert: "!('replicas' in self)"
        field: replicas
        message: KubeRay 1.1 removed the head group's replicas
        help: Remove the field. A cluster always has one head.
        fix:
          - remove: true
      - match: {part: RayJobSpec}
        assert: "!('runtimeEnv' in self)"
        field: runtimeEnv
        message: KubeRay 1.1 removed runtimeEnv
        help: Decode its base64, and put the result in runtimeEnvYAML.
      - match: {apiVersion: ray.io/*, kind: RayService}
        at: spec
        assert: "!('serveConfig' in self)"
        field: serveConfig
        message: KubeRay 1.1 removed serveConfig
        help: Put the output of `serve build` in serveConfigV2.
      - match: {part: RayJobSpec}
        requires: {kuberay-operator: ">=1.5.0"}
        assert: "!('deletionPolicy' in self)"
        field: deletionPolicy
        message: KubeRay 1.5 removed deletionPolicy
        help: Write it as deletionStrategy.deletionRules.

  # The release's own CRDs refuse it. With newer ones it is stored, and the operator ignores it.
  - id: field-too-new
    description: An operator cannot act on a field that a later release added.
    requires: {kuberay-operator: "<1.7.0"}
    when: "'kuberay-operator' in versions"
    # Each case gives `added`, the release of each field. The schema's defaults count as not written.
    let:
      defaults: "{'priority': 0, 'numOfHosts': 1, 'backoffLimit': 0, 'submissionMode': 'K8sJobMode'}"
    each: added.filter(name, name in self && self[?name] != defaults[?name])
    assert: operatorIsAtLeast(added[item])
    field: ${item}
    pointAt: key
    message: ${item} came with KubeRay ${added[item]}, but the operator is ${operatorVersion}
    help: Upgrade the operator and its CRDs first, or remove the field.
    cases:
      - let:
          added: >-
            {'suspend': '1.1.0', 'gcsFaultToleranceOptions': '1.3.0', 'managedBy': '1.3.0', 'authOptions': '1.5.1',
            'upgradeStrategy': '1.6.0', 'networkPolicy': '1.7.0', 'tlsOptions': '1.7.0', 'historyServerOptions': '1.7.0'}
      - at: authOptions
        let:
          added: "{'secretName': '1.6.0', 'enableK8sTokenAuth': '1.6.0'}"
      - at: autoscalerOptions
        let:
          added: "{'version': '1.4.0', 'command': '1.7.0', 'args': '1.7.0'}"
      - at: gcsFaultToleranceOptions
        let:
          added: "{'backend': '1.7.0', 'storage': '1.7.0'}"
      - at: headGroupSpec
        let:
          added: "{'labels': '1.5.0', 'resources': '1.5.0', 'ingressOptions': '1.7.0'}"
      - at: workerGroupSpecs.*
        let:
          added: >-
            {'numOfHosts': '1.1.0', 'idleTimeoutSeconds': '1.3.0', 'suspend': '1.3.0',
            'labels': '1.5.0', 'resources': '1.5.0', 'priority': '1.7.0'}
      - match: {part: RayJobSpec}
        let:
          added: >-
            {'activeDeadlineSeconds': '1.1.0', 'submissionMode': '1.1.0', 'backoffLimit': '1.2.0',
            'submitterConfig': '1.2.0', 'managedBy': '1.3.0', 'deletionStrategy': '1.5.0',
            'preRunningDeadlineSeconds': '1.6.0'}
      - match: {part: RayJobSpec}
        at: deletionStrategy.deletionRules.*.condition
        let:
          added: "{'jobDeploymentStatus': '1.6.0'}"
      - match: {apiVersion: ray.io/*, kind: RayService}
        at: spec
        let:
          added: >-
            {'upgradeStrategy': '1.3.0', 'excludeHeadPodFromServeSvc': '1.3.0',
            'rayClusterDeletionDelaySeconds': '1.5.0', 'managedBy': '1.6.0', 'suspend': '1.7.0'}
      - match: {apiVersion: ray.io/*, kind: RayService}
        at: spec.upgradeStrategy
        let:
          added: "{'clusterUpgradeOptions': '1.5.0'}"
      - match: {apiVersion: ray.io/*, kind: RayCronJob}
        at: spec
        let:
          added: "{'schedule': '1.6.0', 'timeZone': '1.7.0'}"

  - id: field-still-required
    description: The CRDs of an earlier release require what later ones made optional.
    when: "'kuberay-operator' in versions && !operatorIsAtLeast(until) && !crdVersion.hasValue()"
    assert: name in self
    field: ${name}
    message: KubeRay ${operatorVersion} requires ${name}, which is optional from ${until}
    help: Set it, or upgrade the operator and its CRDs.
    cases:
      - at: [headGroupSpec, workerGroupSpecs.*]
        let: {name: "'rayStartParams'", until: "'1.4.0'"}
        help: "Add rayStartParams: {}."
      - match: {part: RayJobSpec}
        let: {name: "'entrypoint'", until: "'1.2.2'"}

  # Each case lists what any release up to 1.7.0 has had there. The rules above tell those apart.
  - id: field-in-no-release
    description: Where the operator's version is known, so are all the fields that its CRDs take.
    requires: {kuberay-operator: "<=1.7.0"}
    when: "'kuberay-operator' in versions && object.apiVersion == 'ray.io/v1' && !crdVersion.hasValue()"
    let:
      known: fields.split(' ')
    each: self.filter(name, !(name in known))
    assert: "false"
    field: "[${item}]"
    pointAt: key
    message: >-
      KubeRay ${operatorVersion} has no field "${item}" here${nearest(item, known).optMap(name, '; did you mean ' + name + '?').orValue('')}
    help: Correct its name or its indentation, or remove it.
    cases:
      - let:
          fields: >-
            'rayVersion suspend managedBy headGroupSpec headServiceAnnotations workerGroupSpecs enableInTreeAutoscaling
            autoscalerOptions gcsFaultToleranceOptions networkPolicy authOptions tlsOptions historyServerOptions
            upgradeStrategy'
      - at: headGroupSpec
        let:
          fields: >-
            'template rayStartParams resources labels serviceType headService enableIngress ingressOptions replicas'
      - at: workerGroupSpecs.*
        let:
          fields: >-
            'groupName template rayStartParams resources labels replicas minReplicas maxReplicas numOfHosts priority
            idleTimeoutSeconds suspend scaleStrategy'
      - at: [headGroupSpec.template, workerGroupSpecs.*.template]
        let: {fields: "'metadata spec'"}
      - at: autoscalerOptions
        let:
          fields: >-
            'image imagePullPolicy env resources version upscalingMode idleTimeoutSeconds command args envFrom
            volumeMounts securityContext'
      - at: gcsFaultToleranceOptions
        let: {fields: "'backend redisAddress redisUsername redisPassword externalStorageNamespace storage'"}
      - at: authOptions
        let: {fields: "'mode secretName enableK8sTokenAuth'"}
      - at: tlsOptions
        let: {fields: "'enabled'"}
      - match: {part: RayJobSpec}
        let:
          fields: >-
            'entrypoint entrypointNumCpus entrypointNumGpus entrypointResources runtimeEnvYAML jobId metadata
            rayClusterSpec clusterSelector submissionMode submitterPodTemplate submitterConfig managedBy suspend
            backoffLimit activeDeadlineSeconds preRunningDeadlineSeconds shutdownAfterJobFinishes ttlSecondsAfterFinished
            deletionStrategy runtimeEnv deletionPolicy'
      - match: {part: RayJobSpec}
        at: submitterConfig
        let: {fields: "'backoffLimit'"}
      - match: {part: RayJobSpec}
        at: deletionStrategy
        let: {fields: "'onSuccess onFailure deletionRules'"}
      - match: {apiVersion: ray.io/v1, kind: RayService}
        at: spec
        let:
          fields: >-
            'rayClusterConfig serveConfigV2 serveService excludeHeadPodFromServeSvc managedBy suspend
            rayClusterDeletionDelaySeconds upgradeStrategy serviceUnhealthySecondThreshold
            deploymentUnhealthySecondThreshold serveConfig'
      - match: {apiVersion: ray.io/v1, kind: RayService}
        at: spec.upgradeStrategy
        let: {fields: "'type clusterUpgradeOptions'"}
      - match: {apiVersion: ray.io/v1, kind: RayCronJob}
        at: spec
        let: {fields: "'schedule timeZone suspend jobTemplate'"}
