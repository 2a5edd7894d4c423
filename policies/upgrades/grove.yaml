# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: grove-upgrade
description: >-
  What it takes to upgrade Grove. The verdicts for alpha.13 and alpha.14 are AICR's, as is all that is
  known of them. The others are model-labelled, and no upgrade was run to confirm them.
source: ai-dynamo/grove docs/installation.md, the guide to upgrading to v0.2.0-beta1, and operator/api/core/v1alpha1/crds; NVIDIA/aicr recipes/components/grove/upgrades.yaml
yieldsTo: grove
component: grove

upgrades:
  - from: "<0.1.0-alpha.9"
    to: ">=0.1.0-alpha.9 <0.1.0-alpha.13"
    verdict: manual
    summary: alpha.9 replaces the kind ClusterTopology by ClusterTopologyBinding, and migrates nothing.
    reversible: false
    affectedResources:
      - {group: grove.io, kinds: [ClusterTopology]}
    stepsByDeployer:
      - steps:
          - id: save-topologies
            description: Save the ClusterTopologies that you made, and rewrite them as ClusterTopologyBindings.
          - id: delete-crd
            description: Delete the CRD clustertopologies.grove.io.
            reason: The new CRD has the same short name, and is not established beside it.
          - &crds
            id: apply-crds
            description: Apply the target's CRDs server-side, or set the value crdInstaller.enabled=true.
            reason: Helm does not upgrade what a chart has in crds/.
          - &upgrade
            id: upgrade
            description: Upgrade the chart, and wait until the operator has rolled out.
          - id: restore-topologies
            description: Apply the ClusterTopologyBindings.
    references:
      - https://github.com/ai-dynamo/grove/blob/main/docs/installation.md
      - &aicr https://github.com/NVIDIA/aicr/blob/main/recipes/components/grove/upgrades.yaml
    rules:
      - id: topology-kind
        description: alpha.9 removes the ClusterTopology CRD.
        match: {apiVersion: grove.io/*}
        at: kind
        assert: self != 'ClusterTopology'
        message: ClusterTopology is removed in Grove v0.1.0-alpha.9
        help: Rewrite it as a ClusterTopologyBinding.

  - from: ">=0.1.0-alpha.9 <0.1.0-alpha.13"
    to: "=0.1.0-alpha.13"
    verdict: manual
    summary: alpha.13 recovers gangs by a new field of a PodClique's status, which the old CRD drops. The short name ct becomes ctb.
    stepsByDeployer: [{steps: [*crds, *upgrade]}]
    references: [*aicr]

  - from: ">=0.1.0-alpha.13 <0.1.0-alpha.14"
    to: "=0.1.0-alpha.14"
    verdict: manual
    summary: The old CRDs refuse the PodGangMaps that alpha.14 writes, which stalls PodCliqueSets. Dynamo 1.6 needs this release first.
    stepsByDeployer: [{steps: [*crds, *upgrade]}]
    references: [*aicr]

  - from: ">=0.1.0-alpha.14 <0.2.0-beta1"
    to: "=0.2.0-beta1"
    verdict: manual
    summary: >-
      0.2 stores objects as v1beta1, which has no packDomain, and deprecates v1alpha1. An unset
      minReplicas now follows minAvailable instead of replicas.
    precondition: The API server can reach the operator's Service, which now converts PodCliqueSets.
    reversible: true
    reversibleNotes: Only by upstream's downgrade procedure, while the new operator still runs. helm rollback alone does not work.
    stepsByDeployer:
      - steps:
          - id: replace-pack-domain
            description: Write pack.required for packDomain in each topologyConstraint.
          - id: apply-crds
            description: Apply the target's CRDs server-side, just before the upgrade.
            reason: Helm does not upgrade them. Requests that need conversion fail until the new operator is ready.
          - *upgrade
    references: [https://github.com/ai-dynamo/grove/releases/tag/v0.2.0-beta1]
