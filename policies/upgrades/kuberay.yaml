# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay-upgrade
description: >-
  What it takes to upgrade KubeRay, a minor release at a time as upstream tests it. The changes are a
  selection, the verdicts are model-labelled, and no upgrade was run to confirm them.
source: ray-project/kuberay ray-operator/config/crd/bases and controllers/ray/utils/validation.go; ray-project/ray doc/source/cluster/kubernetes/user-guides/upgrade-guide.md
uses: [helm]
yieldsTo: kuberay
component: kuberay-operator

functions:
  # Ray's versions need not be SemVer: 2.38 and 2.38.0-py311 are in use.
  rayRelease: {params: [text], body: "text.find('^v?[0-9]+[.][0-9]+')"}

upgrades:
  - from: ">=1.0.0 <1.1.0"
    to: ">=1.1.0 <1.2.0"
    verdict: manual
    summary: 1.1 removes three fields, and a RayService no longer builds an Ingress.
    precondition: Clusters run Ray 2.8.0 or later, but not 2.11.0 to 2.37.0, whose head probes hang.
    stepsByDeployer:
      - deployers: &argo [argocd, argocd-helm]
        steps:
          - &patch-1-1
            id: skip-first-patch
            description: Go to 1.1.1 or later.
            reason: Operator 1.1.0 deletes all worker pods while the 1.0.0 CRDs are installed.
          - &fields-1-1
            id: update-manifests
            description: >-
              Drop headGroupSpec.replicas, replace runtimeEnv by runtimeEnvYAML and serveConfig by
              serveConfigV2, and write your own Ingress where a RayService needs one.
          - &sync-crds
            id: replace-crds
            description: Sync the target release's CRDs first, with the sync option Replace=true. Never delete them.
            reason: They are too large for client-side apply, and deleting a CRD deletes all its objects.
          - &upgrade
            id: upgrade-operator
            description: Upgrade the operator, and check that your Ray objects still reconcile.
            reason: Objects that already run are held to the new release's rules too.
      - steps:
          - *patch-1-1
          - *fields-1-1
          - &replace-crds
            id: replace-crds
            description: Run kubectl replace -k on ray-operator/config/crd at the target tag. Never delete the CRDs.
            reason: helm upgrade leaves CRDs as they are, and deleting one deletes all its objects.
          - *upgrade
    references: &guide
      - https://github.com/ray-project/ray/blob/master/doc/source/cluster/kubernetes/user-guides/upgrade-guide.md
    rules:
      # policycheck: ignore policy/unknown-field -- the schema is that of a later release
      - id: removed-in-1-1
        description: The 1.1 CRDs no longer have these fields.
        assert: "!(item in self)"
        field: ${item}
        message: ${path} is removed in KubeRay 1.1
        cases:
          - {match: {part: RayClusterSpec}, at: headGroupSpec, each: "['replicas']", help: Remove it.}
          - {match: &job {apiVersion: ray.io/*, kind: RayJob}, at: spec, each: "['runtimeEnv']", help: Use runtimeEnvYAML.}
          - {match: &service {apiVersion: ray.io/*, kind: RayService}, at: spec, each: "['serveConfig']", help: Use serveConfigV2.}

  - from: ">=1.1.0 <1.2.0"
    to: ">=1.2.0 <1.3.0"
    verdict: manual
    summary: 1.2 makes the head Service headless, and its CRDs refuse repeated names of containers and of env entries.
    precondition: Clusters run Ray 2.8.0 or later, but not 2.11.0 to 2.37.0, whose head probes hang.
    stepsByDeployer:
      - deployers: *argo
        steps:
          - &patch-1-2
            id: skip-first-patch
            description: Go to 1.2.1 or later.
            reason: Under 1.2.0, a RayService that an older operator made cannot upgrade without downtime.
          - &fields-1-2
            id: update-manifests
            description: Remove repeated container names, and repeated env names within a container.
          - &settings-1-2
            id: update-settings
            description: >-
              Set ENABLE_RAY_HEAD_CLUSTER_IP_SERVICE=true on the operator if the head needs a cluster IP.
              Drop --forced-cluster-upgrade. From 1.2.2, use --batch-scheduler for --enable-batch-scheduler.
          - *sync-crds
          - *upgrade
      - steps: [*patch-1-2, *fields-1-2, *settings-1-2, *replace-crds, *upgrade]
    references: *guide

  - from: ">=1.2.0 <1.3.0"
    to: ">=1.3.0 <1.4.0"
    verdict: manual
    summary: 1.3 renames the submission mode UserMode, and refuses some Redis settings and named head Services.
    precondition: Clusters run Ray 2.38.0 or later.
    stepsByDeployer:
      - deployers: *argo
        steps:
          - &fields-1-3
            id: update-manifests
            description: >-
              Write InteractiveMode for UserMode. Remove RAY_REDIS_ADDRESS where fault tolerance is off,
              a Redis user name from rayStartParams and env, and the name of a RayService's head Service.
          - *sync-crds
          - *upgrade
      - steps: [*fields-1-3, *replace-crds, *upgrade]
    references: *guide
    rules:
      - id: ray-too-old
        description: KubeRay 1.3 needs Ray 2.38.0 or later.
        severity: warning
        match: {part: RayClusterSpec}
        at: rayVersion
        assert: "!inRange(rayRelease(string(self)), '<2.38.0')"
        message: Ray ${self} is too old for KubeRay 1.3, which needs 2.38.0
        help: Upgrade Ray first.

      - id: user-mode
        description: 1.3 renames the submission mode UserMode.
        match: *job
        at: spec.submissionMode
        assert: self != 'UserMode'
        message: UserMode is called InteractiveMode from KubeRay 1.3
        help: Write InteractiveMode.

      - id: head-service-name
        description: From 1.3 a RayService may not name its head Service.
        match: *service
        at: spec.rayClusterConfig.headGroupSpec.headService.metadata
        assert: self.?name.orValue('') == ''
        field: name
        message: KubeRay 1.3 refuses a RayService that names its head Service
        help: Remove the name.

  - from: ">=1.3.0 <1.4.0"
    to: ">=1.4.0 <1.5.0"
    verdict: manual
    summary: 1.4 refuses long names that it used to shorten, drops the login shell, and renames the head pod and a Service.
    precondition: Clusters run Ray 2.38.0 or later.
    stepsByDeployer:
      - deployers: *argo
        steps:
          - &names-1-4
            id: shorten-names
            description: >-
              Give every RayCluster a DNS-1035 name of at most 53 characters, and every RayJob and
              RayService one of at most 47.
          - &fields-1-4
            id: update-manifests
            description: >-
              Remove a RayJob's TTL unless it has shutdownAfterJobFinishes, and its retries in
              InteractiveMode. Give every RayService a rayClusterConfig.
          - &settings-1-4
            id: update-settings
            description: >-
              Set ENABLE_LOGIN_SHELL=true on the operator if containers need a login shell. Update what
              refers to the Service <cluster>-headless-worker-svc, now <cluster>-headless, or to the head
              pod, now <cluster>-head.
          - *sync-crds
          - *upgrade
      - steps: [*names-1-4, *fields-1-4, *settings-1-4, *replace-crds, *upgrade]
    references: *guide
    rules:
      - id: name-refused
        description: From 1.4 a name that is long, or no DNS-1035 label, is refused instead of adapted.
        match: {apiVersion: ray.io/*, kind: [RayCluster, RayJob, RayService]}
        at: metadata.name
        let:
          longest: "object.kind == 'RayCluster' ? 53 : 47"
        assert: self.size() <= longest && self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
        message: KubeRay 1.4 needs a DNS-1035 name of at most ${longest} characters
        help: Recreate the ${object.kind} under such a name before you upgrade.

      - id: ttl-without-shutdown
        description: From 1.4 a RayJob's TTL needs shutdownAfterJobFinishes.
        match: *job
        at: spec.ttlSecondsAfterFinished
        assert: self <= 0 || parent.?shutdownAfterJobFinishes.orValue(false)
        message: KubeRay 1.4 refuses a TTL without shutdownAfterJobFinishes
        help: Remove the TTL, or set shutdownAfterJobFinishes.

  - from: ">=1.4.0 <1.5.0"
    to: ">=1.5.0 <1.6.0"
    verdict: manual
    summary: 1.5 removes a RayJob's deletionPolicy, refuses labels in rayStartParams, and gives the head pod a random suffix again.
    stepsByDeployer:
      - deployers: *argo
        steps:
          - &fields-1-5
            id: update-manifests
            description: >-
              Replace deletionPolicy by deletionStrategy, and rayStartParams.labels by the group's labels.
              Remove RAY_enable_autoscaler_v2 where autoscaling is off. Give each clusterSelector the key
              ray.io/cluster.
          - &settings-1-5
            id: update-settings
            description: Set ENABLE_DETERMINISTIC_HEAD_POD_NAME=true on the operator if anything relies on the head pod's name.
          - *sync-crds
          - *upgrade
      - steps: [*fields-1-5, *settings-1-5, *replace-crds, *upgrade]
    references: *guide
    rules:
      # policycheck: ignore policy/unknown-field -- the schema is that of a later release
      - id: removed-in-1-5
        description: 1.5 no longer takes these fields.
        assert: "!(item in self)"
        field: ${item}
        message: KubeRay 1.5 does not take ${path}
        cases:
          - {match: *job, at: spec, each: "['deletionPolicy']", help: Use deletionStrategy.}
          - match: {part: RayClusterSpec}
            at: [headGroupSpec.rayStartParams, workerGroupSpecs.*.rayStartParams]
            each: "['labels']"
            help: Use the group's labels.

  - from: ">=1.5.0 <1.6.0"
    to: ">=1.6.0 <1.7.0"
    verdict: manual
    summary: 1.6 adds the CRD raycronjobs.ray.io, and refuses replica bounds that it used to correct.
    stepsByDeployer:
      - deployers: *argo
        steps:
          - &fields-1-6
            id: update-manifests
            description: >-
              Make minReplicas at most maxReplicas, and neither negative. Remove a worker group's
              idleTimeoutSeconds unless autoscaler v2 is on, and the backoffLimit of a RayJob with a
              clusterSelector.
          - *sync-crds
          - *upgrade
      - steps:
          - *fields-1-6
          - id: create-new-crd
            description: Create the CRD raycronjobs.ray.io.
            reason: kubectl replace works only on what exists.
          - *replace-crds
          - *upgrade
    references: *guide
    rules:
      - id: replica-bounds
        description: From 1.6 a worker group whose bounds are negative or crossed is refused.
        match: {part: RayClusterSpec}
        at: workerGroupSpecs.*
        let:
          least: self.?minReplicas.orValue(0)
        assert: least >= 0 && least <= self.?maxReplicas.orValue(least)
        field: minReplicas
        message: KubeRay 1.6 needs 0 <= minReplicas <= maxReplicas
        help: Correct the bounds before you upgrade.

  - from: ">=1.6.0 <1.7.0"
    to: ">=1.7.0 <1.8.0"
    verdict: manual
    summary: 1.7 removes the feature gate AsyncJobInfoQuery, turns incremental upgrades on, and deprecates ray.io/v1alpha1.
    stepsByDeployer:
      - deployers: *argo
        steps:
          - &settings-1-7
            id: update-settings
            description: >-
              Remove AsyncJobInfoQuery from the feature gates. Rename the chart's value
              metrics.serviceMonitor.selector to additionalLabels.
            reason: The operator exits on a gate that it does not know.
          - &fields-1-7
            id: update-manifests
            description: >-
              Make stepSizePercent at most maxSurgePercent. Move TZ from a RayCronJob's schedule to
              timeZone, and keep its name to 36 characters.
          - *sync-crds
          - *upgrade
      - steps: [*settings-1-7, *fields-1-7, *replace-crds, *upgrade]
    references: *guide
    rules:
      - id: removed-gate
        description: Operator 1.7 exits when its feature gates name AsyncJobInfoQuery.
        message: KubeRay 1.7 does not start with the feature gate AsyncJobInfoQuery
        help: Remove the gate before you upgrade.
        cases:
          - match: {apiVersion: apps/v1, kind: Deployment}
            at: spec.template.spec.containers.*.args.*
            assert: "!self.contains('AsyncJobInfoQuery=')"
          - match: {part: HelmValues}
            at: featureGates.*.name
            assert: chart != 'kuberay-operator' || self != 'AsyncJobInfoQuery'

      - id: cron-job-refused
        description: From 1.7 a RayCronJob needs a short name, and a schedule without a time zone.
        match: {apiVersion: ray.io/*, kind: RayCronJob}
        cases:
          - at: spec.schedule
            assert: "!self.contains('TZ')"
            message: KubeRay 1.7 refuses a time zone in the schedule
            help: Move it to spec.timeZone as you upgrade.
          - at: metadata.name
            assert: self.size() <= 36
            message: KubeRay 1.7 refuses a RayCronJob name of more than 36 characters
            help: Recreate it under a shorter name.
