# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubeflow-trainer-upgrade
description: >-
  What it takes to upgrade Kubeflow Trainer 2. The verdicts from 2.2.1 on are AICR's, as is all that is
  known of 2.4. The others are model-labelled. No upgrade was run to confirm them.
source: kubeflow/trainer CHANGELOG/ and manifests/base/crds; NVIDIA/aicr recipes/components/kubeflow-trainer/upgrades.yaml
yieldsTo: kubeflow-trainer
component: kubeflow-trainer

upgrades:
  - from: ">=2.0.0 <2.1.0"
    to: ">=2.1.0 <2.2.0"
    verdict: manual
    summary: 2.1 replaces a TrainJob's podSpecOverrides, and takes the controller's settings from a config file.
    stepsByDeployer:
      - steps:
          - id: update-manifests
            description: Replace podSpecOverrides by podTemplateOverrides, and move settings of the controller to its config.
          - &crds
            id: apply-crds
            description: Apply the new CRDs of Trainer, and that of JobSet if the chart installs it.
            reason: Helm does not upgrade what a chart has in crds/.
          - &upgrade
            id: upgrade
            description: Upgrade Trainer, and wait until its controller has rolled out.
    references: [https://github.com/kubeflow/trainer/blob/master/CHANGELOG/CHANGELOG-2.1.md]
    rules:
      # policycheck: ignore policy/unknown-field -- the schema is that of a later release
      - id: removed-in-2-1
        description: The 2.1 CRD no longer has podSpecOverrides.
        match: &job {apiVersion: trainer.kubeflow.org/*, kind: TrainJob}
        at: spec
        assert: "!('podSpecOverrides' in self)"
        field: podSpecOverrides
        message: ${path} is removed in Kubeflow Trainer 2.1
        help: Use podTemplateOverrides, or from 2.2 runtimePatches.

  - from: ">=2.1.0 <2.2.0"
    to: ">=2.2.0 <2.3.0"
    verdict: manual
    summary: 2.2 replaces a TrainJob's overrides by runtimePatches, and removes both fields of a runtime's Torch policy.
    stepsByDeployer:
      - steps:
          - id: update-manifests
            description: >-
              Move a TrainJob's podTemplateOverrides, spec.labels and spec.annotations to runtimePatches.
              Remove numProcPerNode and elasticPolicy from mlPolicy.torch.
          - *crds
          - *upgrade
    references: [https://github.com/kubeflow/trainer/blob/master/CHANGELOG/CHANGELOG-2.2.md]
    rules:
      # policycheck: ignore policy/unknown-field -- the schema is that of a later release
      - id: removed-in-2-2
        description: The 2.2 CRDs no longer have these fields.
        assert: "!(item in self)"
        field: ${item}
        message: ${path} is removed in Kubeflow Trainer 2.2
        cases:
          - {match: *job, at: spec, each: "['podTemplateOverrides', 'labels', 'annotations']", help: Use runtimePatches.}
          - match: &runtimes {apiVersion: trainer.kubeflow.org/*, kind: [TrainingRuntime, ClusterTrainingRuntime]}
            at: spec.mlPolicy.torch
            each: "['numProcPerNode', 'elasticPolicy']"
            help: Remove it. A TrainJob can still set trainer.numProcPerNode.

  - from: ">=2.2.0 <2.2.1"
    to: "=2.2.1"
    verdict: safe
    verifiedBy: NVIDIA/aicr's comparison of the two charts, and the release notes.
    summary: A patch release with the same values.

  - from: ">=2.2.0 <2.3.0"
    to: ">=2.3.0 <2.4.0"
    verdict: manual
    summary: 2.3 makes the CRDs part of the Helm release. Every earlier installation must run 2.3 before a later release.
    reversible: false
    affectedResources:
      - {group: trainer.kubeflow.org, kinds: [TrainJob, TrainingRuntime, ClusterTrainingRuntime]}
    stepsByDeployer:
      - deployers: &argo [argocd, argocd-helm]
        steps: [*upgrade]
      - steps:
          - id: adopt-crds
            description: >-
              If Helm installs Trainer, give its three CRDs the label app.kubernetes.io/managed-by=Helm, and
              the annotations meta.helm.sh/release-name and meta.helm.sh/release-namespace of the release.
            reason: Helm refuses objects that no release owns.
          - id: prevent-rollback
            description: Turn automatic rollback and uninstall off for this upgrade.
            reason: On 2.3.0 either one deletes the CRDs, and so every TrainJob and runtime.
          - *upgrade
    references:
      - https://github.com/kubeflow/trainer/blob/master/CHANGELOG/CHANGELOG-2.3.md
      - &aicr https://github.com/NVIDIA/aicr/blob/main/recipes/components/kubeflow-trainer/upgrades.yaml

  - from: ">=2.3.0 <2.4.0"
    to: ">=2.4.0 <2.5.0"
    verdict: manual
    summary: 2.4 cannot resume an MPI TrainJob that was suspended before, and limits the names of a runtime's Jobs.
    precondition: No TrainJob with an MPI runtime is suspended. One that is has to be recreated afterwards.
    stepsByDeployer:
      - deployers: *argo
        steps:
          - &names
            id: shorten-names
            description: Keep the names of replicatedJobs in your runtimes to 20 characters.
          - *upgrade
      - steps:
          - *names
          - id: apply-jobset-crd
            description: If the chart installs JobSet, apply the CRD of the JobSet release that it now bundles.
            reason: Helm does not upgrade it, and the old one drops fields that the new controller writes.
          - *upgrade
    references: [*aicr]
    rules:
      - id: job-name
        description: The 2.4 CRDs refuse a long name of a replicated Job when a runtime is created or changed.
        severity: warning
        match: *runtimes
        at: spec.template.spec.replicatedJobs.*.name
        assert: self.size() <= 20
        message: Kubeflow Trainer 2.4 refuses a Job name of more than 20 characters
        help: Shorten it before you upgrade.
