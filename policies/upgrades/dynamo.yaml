# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dynamo-upgrade
description: >-
  What it takes to upgrade the NVIDIA Dynamo operator and its chart. The verdicts are model-labelled,
  and no upgrade was run to confirm them.
source: ai-dynamo/dynamo docs/fern/pages/reference/general/releases/deprecations.mdx
yieldsTo: dynamo
component: dynamo-platform

needs:
  - versions: ">=1.4.0 <1.6.0"
    components: {grove: ">=0.1.0-alpha.11"}
    reason: Its operator relies on what that release of Grove added.
  - versions: ">=1.6.0"
    components: {grove: ">=0.1.0-alpha.14"}
    reason: Its chart refuses to install beside an older Grove.

upgrades:
  - from: ">=0.9.0 <1.0.0"
    to: ">=1.0.0 <1.1.0"
    verdict: manual
    summary: From 1.0 the operator applies its own CRDs, the bundled etcd is off, and v1alpha1 requests are deprecated.
    stepsByDeployer:
      - steps:
          - id: update-values
            description: "Drop the value webhook.enabled. Set global.etcd.install: true if you need the bundled etcd."
          - &upgrade
            id: upgrade-operator
            description: Upgrade the dynamo-platform chart.
          - id: retire-crd-chart
            description: Uninstall the release of the dynamo-crds chart, and see to it that the CRDs themselves stay.
            reason: The chart is deprecated. Deleting a CRD would delete all its objects.
          - id: move-requests
            description: Move each DynamoGraphDeploymentRequest to v1beta1.
            reason: enableGpuDiscovery has no effect any more, and features.planner has a new schema.
          - id: update-status-readers
            description: Read componentNames instead of componentName in the status of a graph's services.
    references: &ledger
      - https://github.com/ai-dynamo/dynamo/blob/main/docs/fern/pages/reference/general/releases/deprecations.mdx
    rules:
      - id: request-version
        description: 1.0 deprecates v1alpha1 of DynamoGraphDeploymentRequest.
        severity: warning
        match: &request {apiVersion: nvidia.com/*, kind: DynamoGraphDeploymentRequest}
        at: apiVersion
        assert: self != 'nvidia.com/v1alpha1'
        message: Dynamo 1.0 deprecates v1alpha1 requests
        help: Rewrite it as nvidia.com/v1beta1 after the upgrade.

  - from: ">=1.0.0 <1.1.0"
    to: ">=1.1.0 <1.2.0"
    verdict: safe
    verifiedBy: Upstream's list of breaking changes, which has none for the operator, its chart or its resources in 1.1.
    summary: Nothing has to change for the operator or its resources.
    references: *ledger

  - from: ">=1.1.0 <1.2.0"
    to: ">=1.2.0 <1.3.0"
    verdict: safe
    verifiedBy: Upstream's list of breaking changes, which asks nothing of users of the operator in 1.2.
    summary: Graphs and components are also served as v1beta1. v1alpha1 keeps working, through conversion.
    references: *ledger

  - from: ">=1.2.0 <1.3.0"
    to: ">=1.3.0 <1.4.0"
    verdict: manual
    summary: 1.3 has CUDA 13 images only, and removes the dynamo-gaie chart and two fields of the GPU memory service.
    precondition: Nodes run driver 580 or later. Where the GPU memory service is used, Kubernetes is 1.34 or later.
    stepsByDeployer:
      - steps:
          - id: list-memory-clients
            description: >-
              Replace gpuMemoryService.checkpoint.loader and saver by extraClientContainers or
              checkpoint.job.gmsClientContainers.
          - id: replace-gaie
            description: Replace the dynamo-gaie chart by a component of type epp.
          - id: restart-after-creation
            description: Set spec.restart only on a graph that exists already.
            reason: On creation it no longer restarts anything.
          - *upgrade
    references: *ledger
    rules:
      # policycheck: ignore policy/unknown-field -- the schema is that of a later release
      - id: memory-service-checkpoint
        description: 1.3 removes the loader and the saver of the GPU memory service.
        match: &workloads {apiVersion: nvidia.com/*, kind: [DynamoGraphDeployment, DynamoComponentDeployment]}
        at:
          - spec.gpuMemoryService.checkpoint
          - spec.services.*.gpuMemoryService.checkpoint
          - spec.experimental.gpuMemoryService.checkpoint
          - spec.components.*.experimental.gpuMemoryService.checkpoint
        each: "['loader', 'saver']"
        assert: "!(item in self)"
        field: ${item}
        message: ${path} is removed in Dynamo 1.3
        help: List the container in extraClientContainers or checkpoint.job.gmsClientContainers.

  - from: ">=1.3.0 <1.4.0"
    to: ">=1.4.0 <1.5.0"
    verdict: manual
    summary: 1.4 turns the bundled NATS off and deletes it, and needs Grove v0.1.0-alpha.11 or later.
    stepsByDeployer:
      - steps:
          - id: keep-nats
            description: If you use NATS, set global.nats.install=true, or dynamo-operator.natsAddr for your own.
            reason: The upgrade deletes the bundled NATS otherwise.
          - id: restricted-install
            description: If the operator is restricted to a namespace, which is now deprecated, set dynamo-operator.upgradeCRD=false.
          - id: check-client-containers
            description: Remove names from extraClientContainers that are no container's.
            reason: They are refused now.
          - id: upgrade-grove
            description: Upgrade a Grove that you install yourself to v0.1.0-alpha.11 or later, together with Dynamo.
          - *upgrade
    references: *ledger

  - from: ">=1.4.0 <1.5.0"
    to: ">=1.5.0 <1.6.0"
    verdict: manual
    summary: 1.5 stores objects as v1beta1, removes DynamoCheckpoint, and needs to know each component's runtime version.
    affectedResources:
      - {group: nvidia.com, kinds: [DynamoCheckpoint]}
    stepsByDeployer:
      - steps:
          - id: move-to-snapshot
            description: >-
              If you use checkpoints, install the Snapshot operator, delete the DynamoCheckpoints, and set
              checkpoint.enabled=true. checkpointRef then names a PodSnapshot.
          - id: repoint-webhooks
            description: Repoint webhook configurations of your own.
            reason: The v1alpha1 endpoints are removed, though v1alpha1 is still served.
          - *upgrade
          - id: state-runtime-versions
            description: >-
              Give every component a main container with an image. When you change to a tag that is no
              semantic version, add runtimeVersionOverride in the same update. Drop eppConfig when you
              move to a 1.5 image.
    references: *ledger
    rules:
      - id: checkpoint-kind
        description: 1.5 removes the DynamoCheckpoint CRD.
        match: {apiVersion: nvidia.com/*, kind: Dynamo*}
        at: kind
        assert: self != 'DynamoCheckpoint'
        message: DynamoCheckpoint is removed in Dynamo 1.5
        help: Install the Snapshot operator, then delete this object.

  - from: ">=1.5.0 <1.6.0"
    to: ">=1.6.0 <1.7.0"
    verdict: manual
    summary: 1.6 refuses multinode on components that are not workers, and no longer adopts objects that it does not own.
    stepsByDeployer:
      - steps:
          - id: update-manifests
            description: >-
              Keep multinode to worker, prefill and decode components, and roles to two entries. Rename
              init containers of your own that are called runtime. Leave DYNAMO_RANK and
              DYNAMO_LEADER_ADDRESS to the operator in new multi-node deployments.
          - id: remove-clashing-objects
            description: Remove objects that have the name of one that the operator makes, but are not its own.
          - id: upgrade-grove
            description: Upgrade a Grove that you install yourself, and its CRDs, to v0.1.0-alpha.14.
            reason: New multi-node deployments need it, and the chart checks it.
          - *upgrade
          - id: keep-component-names
            description: Keep the component names of a live graph, or recreate the graph.
            reason: Upstream's vLLM samples rename their workers, but a live graph refuses that.
    references: *ledger
    rules:
      - id: multinode-type
        description: From 1.6 only workers can span several nodes.
        match: {apiVersion: nvidia.com/v1beta1, kind: DynamoGraphDeployment}
        at: spec.components.*
        when: has(self.multinode) && self.?type.orValue('') != 'lpx'
        assert: self.?type.orValue('') in ['worker', 'prefill', 'decode']
        field: multinode
        message: Dynamo 1.6 takes multinode only on a worker, prefill or decode component
        help: Set such a type, or remove multinode.

      - id: gpu-sku
        description: 1.6 deprecates the name gb200_sxm.
        severity: warning
        match: *request
        at: spec.hardware.gpuSku
        assert: self != 'gb200_sxm'
        message: Dynamo 1.6 deprecates gb200_sxm
        help: Write gb200 after the upgrade.

  - from: ">=1.6.0 <1.7.0"
    to: ">=1.7.0 <1.8.0"
    verdict: manual
    summary: 1.7 needs Grove v0.2.0-beta1 and one handler in each probe. Its chart refuses to skip a minor release.
    precondition: >-
      If the installation began at 1.1 or earlier, it has run a release in between, such as 1.2, which
      cleans up the old LeaderWorkerSets.
    stepsByDeployer:
      - deployers: [flux]
        steps:
          - id: upgrade-helm-controller
            description: Upgrade Flux's helm-controller to 1.7.0 or later.
          - &probes
            id: one-probe-handler
            description: Give each probe exactly one handler, before the CRDs are upgraded.
          - &grove
            id: upgrade-grove
            description: Upgrade a Grove that you install yourself, and its CRDs, to v0.2.0-beta1.
          - *upgrade
      - steps: [*probes, *grove, *upgrade]
    references: *ledger
    rules:
      - id: probe-handler
        description: From 1.7 a probe needs exactly one handler.
        match: *workloads
        at:
          - spec.livenessProbe|readinessProbe
          - spec.services.*.livenessProbe|readinessProbe
          - spec.extraPodSpec.mainContainer.livenessProbe|readinessProbe|startupProbe
          - spec.services.*.extraPodSpec.mainContainer.livenessProbe|readinessProbe|startupProbe
          - spec.podTemplate.spec.containers.*.livenessProbe|readinessProbe|startupProbe
          - spec.components.*.podTemplate.spec.containers.*.livenessProbe|readinessProbe|startupProbe
        assert: "['exec', 'httpGet', 'tcpSocket', 'grpc'].exists_one(handler, handler in self)"
        message: Dynamo 1.7 needs exactly one handler in ${path}
        help: Give it one of exec, httpGet, tcpSocket and grpc before you upgrade.
