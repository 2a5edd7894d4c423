# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue-upgrade
description: >-
  What it takes to upgrade Kueue, from the notes of each minor release. Patch releases are not
  assessed. The verdicts are model-labelled, and no upgrade was run to confirm them.
source: kubernetes-sigs/kueue CHANGELOG/ and pkg/features/kube_features.go
uses: [helm]
yieldsTo: kueue
component: kueue

parts:
  KueueValues:
    - {part: HelmValues, when: chart == 'kueue'}
  KueueManagerConfig:
    - {part: KueueValues, at: managerConfig.controllerManagerConfigYaml.$yaml, when: type(self) == map}
    - apiVersion: v1
      kind: ConfigMap
      name: "*manager-config*"
      at: data.*.$yaml
      when: type(self) == map && string(self.?apiVersion.orValue('')).startsWith('config.kueue.x-k8s.io/')
  # Rules on this part see `gate`, the name of the feature gate that is set here.
  KueueGateSetting:
    - {part: KueueValues, at: controllerManager.featureGates.*.name, let: {gate: self}}
    - {part: KueueManagerConfig, at: featureGates.*, let: {gate: key}}

upgrades:
  - from: ">=0.12.0 <0.13.0"
    to: ">=0.13.0 <0.14.0"
    verdict: manual
    summary: 0.13 serves Cohort only as v1beta1, so its CRD has to be deleted and made anew.
    precondition: If you use ProvisioningRequests, the Cluster Autoscaler is 1.31.1 or later.
    affectedResources:
      - {group: kueue.x-k8s.io, kinds: [Cohort]}
    stepsByDeployer:
      - steps:
          - id: save-cohorts
            description: Save your Cohorts. In the copies, write v1beta1 for v1alpha1 and spec.parentName for spec.parent.
          - id: delete-crd
            description: Delete the CRD cohorts.kueue.x-k8s.io.
          - &upgrade
            id: upgrade
            description: Read the notes of the target's patch releases, which can ask for more, and upgrade Kueue.
          - id: restore-cohorts
            description: Apply the saved Cohorts.
    references: [https://github.com/kubernetes-sigs/kueue/blob/main/CHANGELOG/CHANGELOG-0.13.md]
    rules:
      - id: cohort-version
        description: 0.13 does not serve v1alpha1 of Cohort.
        match: {apiVersion: kueue.x-k8s.io/*, kind: Cohort}
        at: apiVersion
        assert: self != 'kueue.x-k8s.io/v1alpha1'
        message: Kueue 0.13 does not serve Cohort as v1alpha1
        help: Write v1beta1, and spec.parentName for spec.parent.

      - &gate
        id: gate-removed-in-0-13
        description: The controller exits on a feature gate that it no longer knows.
        match: {part: KueueGateSetting}
        assert: "!(gate in ['MultiplePreemptions', 'TASProfileMostFreeCapacity', 'WorkloadResourceRequestsSummary'])"
        message: the new Kueue does not start with the feature gate ${gate}
        help: Remove the gate as you upgrade.

  - from: ">=0.13.0 <0.14.0"
    to: ">=0.14.0 <0.16.0"
    verdict: manual
    summary: 0.14 serves Topology only as v1beta1, so its CRD has to be deleted and made anew.
    affectedResources:
      - {group: kueue.x-k8s.io, kinds: [Topology]}
    stepsByDeployer:
      - steps:
          - id: save-topologies
            description: Save your Topologies, and write v1beta1 for v1alpha1 in the copies.
          - id: delete-crd
            description: Delete the CRD topologies.kueue.x-k8s.io, and clear the finalizers of the Topologies that hold it back.
          - id: delete-certificate
            description: If you install with kustomize and cert-manager, delete the Certificate kueue-metrics-certs.
            reason: It is called kueue-metrics-cert now, and the two would conflict.
          - *upgrade
          - id: restore-topologies
            description: Apply the saved Topologies.
          - id: update-readers
            description: >-
              In queries of the eviction metrics, replace the reasons that start with Deactivated by that
              word and the label underlying_cause. Read pending workloads from the visibility API, not
              from a ClusterQueue's status.
    references: [https://github.com/kubernetes-sigs/kueue/blob/main/CHANGELOG/CHANGELOG-0.14.md]
    rules:
      - id: topology-version
        description: 0.14 does not serve v1alpha1 of Topology.
        match: {apiVersion: kueue.x-k8s.io/*, kind: Topology}
        at: apiVersion
        assert: self != 'kueue.x-k8s.io/v1alpha1'
        message: Kueue 0.14 does not serve Topology as v1alpha1
        help: Write v1beta1.

      - {<<: *gate, id: gate-removed-in-0-14, assert: gate != 'QueueVisibility'}

  - from: ">=0.14.0 <0.15.0"
    to: ">=0.15.0 <0.16.0"
    verdict: safe
    verifiedBy: The upgrade notes of 0.15.0, which ask nothing of an installation without MultiKueue and DRA.
    summary: >-
      v1beta2 is served beside v1beta1. The DRA integration needs Kubernetes 1.34, and MultiKueue
      refuses insecure kubeconfigs, as it has since 0.14.3.
    references: [https://github.com/kubernetes-sigs/kueue/blob/main/CHANGELOG/CHANGELOG-0.15.md]
    rules:
      - <<: *gate
        id: gate-removed-in-0-15
        assert: "!(gate in ['ExposeFlavorsInLocalQueue', 'ManagedJobsNamespaceSelector', 'ProvisioningACC'])"

  - from: ">=0.14.0 <0.16.0"
    to: ">=0.16.0 <0.17.0"
    verdict: manual
    summary: 0.16 stores objects as v1beta2, and drops the short name wl.
    stepsByDeployer:
      - steps:
          - id: rename-short-name
            description: Write kwl for wl in scripts that call kubectl.
          - *upgrade
          - id: rewrite-stored-objects
            description: Once Kueue runs well, run upstream's hack/migrate-to-v1beta2.sh.
            reason: An object stays stored as v1beta1 until it is written, and 0.20 cannot serve it then.
    references: [https://github.com/kubernetes-sigs/kueue/blob/main/CHANGELOG/CHANGELOG-0.16.md]
    rules:
      - {<<: *gate, id: gate-removed-in-0-16, assert: gate != 'ConfigurableResourceTransformations'}

  - from: ">=0.16.0 <0.17.0"
    to: ">=0.17.0 <0.18.0"
    verdict: manual
    summary: 0.17 no longer heeds the label kueue.x-k8s.io/tas, on which topology-aware workloads from before 0.14 rely.
    stepsByDeployer:
      - steps:
          - id: finish-old-workloads
            description: Finish or recreate any topology-aware workload that was created under a release before 0.14.
          - *upgrade
    references: [https://github.com/kubernetes-sigs/kueue/blob/main/CHANGELOG/CHANGELOG-0.17.md]
    rules:
      # The second is missing from 0.16.0, but 0.16.9 has it.
      - <<: *gate
        id: gate-removed-in-0-17
        assert: "!(gate in ['TASProfileLeastFreeCapacity', 'FlavorFungibilityImplicitPreferenceDefault'])"

  - from: ">=0.17.0 <0.18.0"
    to: ">=0.18.0 <0.19.0"
    verdict: manual
    summary: From 0.18 no webhook of an integration looks at kube-system or at Kueue's own namespace.
    stepsByDeployer:
      - steps:
          - id: move-workloads
            description: Move workloads that Kueue manages out of kube-system and out of its own namespace.
          - id: update-settings
            description: >-
              Replace the flag --visibility-server-port by visibilityServer.bindPort in the config. In
              queries of evicted_workloads_once_total, write underlying_cause for detailed_reason.
          - *upgrade
    references: [https://github.com/kubernetes-sigs/kueue/blob/main/CHANGELOG/CHANGELOG-0.18.md]

  - from: ">=0.18.0 <0.19.0"
    to: ">=0.19.0 <0.20.0"
    verdict: manual
    summary: 0.19 turns waitForPodsReady on, and counts Ray's sidecars against the quota.
    stepsByDeployer:
      - steps:
          - id: set-ready-timeout
            description: Configure waitForPodsReady if a workload's pods can take more than 30 minutes to be ready.
            reason: That timeout now holds wherever the config does not mention waitForPodsReady.
          - id: raise-ray-quotas
            description: >-
              Allow for 500m of CPU and 512Mi of memory more on each Ray head with an autoscaler, and for
              500m and 200Mi on that of each RayJob in SidecarMode.
          - *upgrade
    references: [https://github.com/kubernetes-sigs/kueue/blob/main/CHANGELOG/CHANGELOG-0.19.md]
    rules:
      - <<: *gate
        id: gate-removed-in-0-19
        assert: >-
          !(gate in ['DRAExtendedResources', 'DynamicResourceAllocation', 'LendingLimit', 'LocalQueueDefaulting',
            'MultiKueueBatchJobWithManagedBy', 'SanitizePodSets'])

  - from: ">=0.19.0 <0.20.0"
    to: ">=0.20.0 <0.21.0"
    verdict: manual
    summary: 0.20 stops serving v1beta1, and checks its config and some workloads more strictly.
    precondition: If Kueue manages TrainJobs, Kubeflow Trainer is 2.3 or later.
    stepsByDeployer:
      - steps:
          - id: leave-v1beta1
            description: Move manifests and clients to v1beta2, and run upstream's hack/migrate-to-v1beta2.sh.
            reason: The script rewrites the objects that are still stored as v1beta1.
          - id: update-config
            description: >-
              Where AdmissionFairSharing is off, turn AdmissionFairSharingAnchorAtQuotaReservation off too,
              and likewise TASRecomputeAssignmentWithinSchedulingCycle with TopologyAwareScheduling. Rename
              mappings and transformations that give the resource pods. Correct an invalid localQueueSelector.
            reason: The controller refuses such a config as it starts.
          - id: update-workloads
            description: >-
              Give a managed RayService the upgrade strategy None, unless it is an elastic job. Move
              MultiKueue's kubeconfig files under /etc/multikueue/kubeconfigs.
          - id: review-quotas
            description: Review the quotas for SparkApplications and for DRA resources, which are charged more fully.
          - *upgrade
    references: [https://github.com/kubernetes-sigs/kueue/blob/main/CHANGELOG/CHANGELOG-0.20.md]
    rules:
      - id: beta-version
        description: 0.20 does not serve v1beta1.
        match: {apiVersion: kueue.x-k8s.io/*}
        at: apiVersion
        assert: self != 'kueue.x-k8s.io/v1beta1'
        message: Kueue 0.20 does not serve ${object.kind} as v1beta1
        help: Rewrite it as kueue.x-k8s.io/v1beta2 before you upgrade.
