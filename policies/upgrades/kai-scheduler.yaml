# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kai-scheduler-upgrade
description: >-
  What it takes to upgrade KAI Scheduler, whose chart does not support helm rollback. The verdicts are
  model-labelled, except that for leaving 0.16.9, which is AICR's. No upgrade was run to confirm them.
source: kai-scheduler/KAI-Scheduler docs/migrationguides/ and CHANGELOG.md; NVIDIA/aicr recipes/components/kai-scheduler/upgrades.yaml
uses: [helm]
component: kai-scheduler

upgrades:
  - from: ">=0.9.0 <0.13.0"
    to: ">=0.13.0 <0.14.0"
    verdict: safe
    verifiedBy: Upstream's migration guides, which have none between 0.9 and 0.13, and no step for an installation that the operator manages.
    summary: A queue controller that you start yourself no longer takes the flag --queue-label-key.
    references: &guides
      - https://github.com/kai-scheduler/KAI-Scheduler/tree/main/docs/migrationguides
      - https://github.com/kai-scheduler/KAI-Scheduler/blob/main/CHANGELOG.md

  - from: ">=0.13.0 <0.14.0"
    to: ">=0.14.0 <0.15.0"
    verdict: safe
    verifiedBy: Upstream's migration guide for 0.14, whose one needed step is for --reuse-values.
    summary: >-
      An operator with several replicas elects a leader. helm upgrade --reuse-values fails unless you
      also set prometheus.enabled.
    references: *guides

  - from: ">=0.14.0 <0.15.0"
    to: ">=0.15.0 <0.16.0"
    verdict: safe
    verifiedBy: The changelog of 0.15.0, whose one breaking change is for JobSets.
    summary: A JobSet's gang is one pod, not all of them, unless the annotation kai.scheduler/batch-min-member says otherwise.
    references: *guides
    rules:
      - id: jobset-gang
        description: 0.15 does not work out the size of a JobSet's gang. 0.16 does so again.
        severity: warning
        requires: {kai-scheduler: "<0.16.0"}
        match: {apiVersion: jobset.x-k8s.io/*, kind: JobSet}
        at: spec.replicatedJobs.*.template.spec.template.spec.schedulerName
        when: self == 'kai-scheduler'
        assert: "'kai.scheduler/batch-min-member' in object.metadata.?annotations.orValue({})"
        message: KAI Scheduler 0.15 may start this JobSet with a single pod
        help: Give the JobSet the annotation kai.scheduler/batch-min-member.

  - from: ">=0.9.0 <0.16.0"
    to: ">=0.16.0 <0.18.0"
    verdict: manual
    summary: 0.16 gives a runtime class only to pods that share a GPU, and groups a JobSet's pods differently.
    stepsByDeployer:
      - steps:
          - id: set-runtime-class
            description: Where pods with whole GPUs need a runtimeClassName, write it in their manifests.
            reason: The admission webhook no longer adds it.
          - id: review-jobsets
            description: >-
              Move a JobSet's annotation kai.scheduler/batch-min-member to the templates of its Jobs, if it
              is meant to count pods.
            reason: On the JobSet itself it now counts groups, of which each replicated Job is one.
          - &upgrade
            id: upgrade
            description: Upgrade the chart. To go back, uninstall it and install the old release.
            reason: helm rollback fails on this chart.
    references: *guides
    rules:
      - id: runtime-class-value
        description: 0.16 deprecates the value gpuPodRuntimeClassName.
        severity: warning
        match: {part: HelmValues}
        at: admission.gpuPodRuntimeClassName
        assert: chart != 'kai-scheduler'
        message: KAI Scheduler 0.16 deprecates ${path}, and no longer applies it to pods with whole GPUs
        help: Write gpuFractionRuntimeClassName, and give the other pods their runtimeClassName yourself.

  - from: ">=0.9.0 <0.16.9"
    to: ">=0.17.0 <0.18.0"
    verdict: safe
    verifiedBy: The changelog of 0.17.0, which marks no change as breaking.
    summary: The chart drops two values called certSecretName, which had no effect.
    references: *guides

  - from: ">=0.16.9 <0.17.0"
    to: ">=0.17.0 <0.18.0"
    verdict: manual
    summary: 0.17 lacks a fix that 0.16.9 has, for grouping the pods of Dynamo graphs and of WorkloadRunners.
    precondition: No workload is wrapped in a run.ai WorkloadRunner.
    stepsByDeployer:
      - steps:
          - id: grant-graph-access
            description: If Dynamo is installed, let the ServiceAccount pod-grouper get, list and watch DynamoGraphDeployments.
            reason: Otherwise a graph's labels and annotations no longer reach its PodGroups.
          - *upgrade
    references: [https://github.com/NVIDIA/aicr/blob/main/recipes/components/kai-scheduler/upgrades.yaml]
