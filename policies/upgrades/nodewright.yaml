# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: nodewright-upgrade
description: What it takes to upgrade NodeWright, formerly Skyhook. The verdict for 0.20.0 is model-labelled.
source: NVIDIA/nodewright docs/getting-started/migration.md and operator/RELEASE_NOTES.md; NVIDIA/aicr recipes/components/nodewright-operator/upgrades.yaml
uses: [helm]
yieldsTo: nodewright
component: nodewright-operator
aliases: [nodewright, skyhook-operator]

upgrades:
  - from: "<0.18.0"
    to: ">=0.18.0 <=0.19.1"
    verdict: manual
    summary: >-
      0.18.0 renames the kind Skyhook to NodeWright and moves it, with DeploymentPolicy, from
      skyhook.nvidia.com to nodewright.nvidia.com. From then on a Skyhook's spec cannot be edited and
      its status is not updated.
    precondition: >-
      No Skyhook is rolling out: each is complete, paused or disabled. Leave a paused or disabled one
      as it is until its old package pods are gone.
    reversible: false
    affectedResources:
      - {group: skyhook.nvidia.com, kinds: [Skyhook, DeploymentPolicy]}
    stepsByDeployer:
      - deployers: [argocd, argocd-helm, flux]
        steps:
          - id: expect-a-gap
            description: Plan for a short time without an operator. If the chart's hook fails, sync again.
            reason: &hook A pre-upgrade hook deletes the operator's Deployment before the new one is made.
          - id: upgrade-operator
            description: Bump the chart and sync, before you change any custom resource.
            reason: &mirror The new operator copies each Skyhook to a NodeWright, so that no package runs again.
          - id: rename-manifests
            description: >-
              In one commit, turn each Skyhook into a NodeWright of the same name and move each
              DeploymentPolicy to nodewright.nvidia.com/v1alpha1. Change only apiVersion and kind, and
              drop any tag from package images.
            reason: The sync adopts the copies and prunes the Skyhooks. It would revert a change made by hand.
          - &verify
            id: verify
            description: >-
              Check that every former Skyhook has a NodeWright, that nodes have nodewright.nvidia.com/
              annotations, and that no package ran again.
          - &follow
            id: follow-the-new-names
            description: >-
              Point health checks at NodeWright. Move the taints of autoscalers and node templates,
              tolerations and dashboards to the new names before the old group is removed.
      - steps:
          - id: expect-a-gap
            description: Plan for a short time without an operator. If the chart's hook fails, repeat the helm upgrade.
            reason: *hook
          - id: upgrade-operator
            description: Run helm upgrade on the chart, before you change any custom resource.
            reason: *mirror
          - id: rename-manifests
            description: >-
              Turn each Skyhook into a NodeWright of the same name, move each DeploymentPolicy to
              nodewright.nvidia.com/v1alpha1, and apply them. Change only apiVersion and kind, and drop
              any tag from package images.
            reason: Applying them adopts the copies. Label keys in selectors are yours, and must stay.
          - id: delete-old-objects
            description: >-
              Once the NodeWrights reconcile, delete the Skyhooks, and then the old DeploymentPolicies.
              Keep the old CRDs until none is left.
          - *verify
          - *follow
    references:
      - https://github.com/NVIDIA/nodewright/blob/main/docs/getting-started/migration.md
    rules:
      - id: rollout-in-progress
        description: The new operator holds all work while a Skyhook from before the rename is unfinished.
        match: {apiVersion: skyhook.nvidia.com/*, kind: Skyhook}
        at: status.status
        assert: self in ['complete', 'paused', 'disabled', '']
        message: this Skyhook is ${self}, but nothing may be rolling out during the upgrade to 0.18
        help: Wait until it is complete, then upgrade.

      - id: rename
        description: Objects of the old group become read-only, and have to be renamed after the upgrade.
        severity: warning
        match: {apiVersion: [skyhook.nvidia.com/*, nodewright.nvidia.com/*], kind: [Skyhook, NodeWright, DeploymentPolicy]}
        let:
          newKind: "self.kind == 'Skyhook' ? 'NodeWright' : self.kind"
        assert: "!self.apiVersion.startsWith('skyhook.')"
        field: apiVersion
        message: this ${self.kind} must become a nodewright.nvidia.com/v1alpha1 ${newKind}
        help: Once the operator is upgraded, change its apiVersion and kind, and nothing else.

      - id: package-image-tag
        description: A Skyhook's tag on a package image was dropped silently; a NodeWright's is refused.
        severity: warning
        match: {apiVersion: skyhook.nvidia.com/*, kind: Skyhook}
        at: spec.packages.*.image
        assert: "!self.matches('@|:[^/]*$')"
        message: ${path} has a tag or digest, which a NodeWright may not have
        help: Drop it as you rename. The tag goes in version, and a digest in containerSHA.

  - from: ">=0.18.0 <0.19.0"
    to: ">=0.19.0 <=0.19.1"
    verdict: safe
    verifiedBy: The release note of operator/v0.19.0.
    summary: >-
      A drain now lasts until the evicted pods have terminated, so interrupts start later, by about
      the longest terminationGracePeriodSeconds on the node. drainConfig.timeout bounds the wait.
    references: &notes
      - https://github.com/NVIDIA/nodewright/blob/main/operator/RELEASE_NOTES.md

  - from: ">=0.19.0 <0.19.1"
    to: "=0.19.1"
    verdict: safe
    verifiedBy: NVIDIA/aicr's reading of the changelog and the chart of 0.19.1.
    summary: Interrupt pods ask for 256Mi of memory instead of 64Mi, which a LimitRange in the operator's namespace must allow.

  - from: ">=0.19.0 <0.20.0"
    to: ">=0.20.0 <0.21.0"
    verdict: manual
    summary: 0.20.0 restricts the key of the runtime-required taint, and changes how drains time out and nodes are uncordoned.
    stepsByDeployer:
      - steps:
          - id: check-taint-key
            description: >-
              If the key of the runtime-required taint has a / or more than 53 characters, change it,
              in the node provisioner too.
            reason: The operator refuses to start with such a key.
          - id: review-drain-timeouts
            description: Review each drainConfig.timeout together with your PodDisruptionBudgets.
            reason: The timeout now also ends a drain that a budget holds, so a node that used to wait turns erroring.
          - id: upgrade-operator
            description: Upgrade the chart.
          - id: find-cordoned-nodes
            description: Look for nodes that are left unschedulable.
            reason: The operator no longer uncordons a node that something else cordoned.
    references: *notes
    rules:
      - id: taint-key
        description: From 0.20.0 the operator does not start unless its taint's key is short and has no prefix.
        assert: "!taintKey.contains('/') && taintKey.size() <= 53"
        message: operator 0.20.0 does not start with the taint key ${taintKey}
        help: Choose a key of at most 53 characters without a /, here and in the node provisioner.
        cases:
          - match: {apiVersion: apps/v1, kind: Deployment}
            at: spec.template.spec.containers.*.env.*
            when: self.?name.orValue('') == 'RUNTIME_REQUIRED_TAINT'
            let:
              taintKey: self.?value.orValue('').find('^[^=:]*')
            field: value
          - match: {part: HelmValues}
            at: controllerManager.manager.env.runtimeRequiredTaint
            when: chart in ['nodewright', 'nodewright-operator', 'skyhook-operator'] && type(self) == string && !isPlaceholder(self)
            let:
              taintKey: self.find('^[^=:]*')
