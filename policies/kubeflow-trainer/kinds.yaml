# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubeflow-trainer
description: Kubeflow's kinds for training, and the pods that they embed.
source: kubeflow/trainer v2.3.0 and v1.9.4, manifests/base/crds; kubeflow/mpi-operator v0.8.0, pkg/controller
component: kubeflow-trainer
uses: [kubernetes]

kinds:
  - {apiVersion: kubeflow.org/v1, kind: PyTorchJob, schema: "builtin:kubeflow-trainer/jobs.yaml#/$defs/PyTorchJob"}
  - {apiVersion: kubeflow.org/v1, kind: TFJob, schema: "builtin:kubeflow-trainer/jobs.yaml#/$defs/TFJob"}
  - {apiVersion: kubeflow.org/v1, kind: XGBoostJob, schema: "builtin:kubeflow-trainer/jobs.yaml#/$defs/XGBoostJob"}
  - {apiVersion: kubeflow.org/v1, kind: JAXJob, schema: "builtin:kubeflow-trainer/jobs.yaml#/$defs/JAXJob"}
  - {apiVersion: kubeflow.org/v1, kind: PaddleJob, schema: "builtin:kubeflow-trainer/jobs.yaml#/$defs/PaddleJob"}
  - {apiVersion: kubeflow.org/v1, kind: MPIJob, schema: "builtin:kubeflow-trainer/jobs.yaml#/$defs/MPIJobV1"}
  - {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, schema: "builtin:kubeflow-trainer/jobs.yaml#/$defs/MPIJobV2beta1"}
  - apiVersion: &trainer trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    rewritten: true
    schema: builtin:kubeflow-trainer/trainer.yaml#/$defs/TrainJob
  - {apiVersion: *trainer, kind: TrainingRuntime, schema: "builtin:kubeflow-trainer/trainer.yaml#/$defs/Runtime"}
  - {apiVersion: *trainer, kind: ClusterTrainingRuntime, scope: Cluster, schema: "builtin:kubeflow-trainer/trainer.yaml#/$defs/Runtime"}

parts:
  # The roles of a job of the Training Operator. `trainer` is the name of the container that trains.
  FrameworkRoles:
    - {apiVersion: kubeflow.org/v1, kind: PyTorchJob, at: spec.pytorchReplicaSpecs, let: {trainer: "'pytorch'"}}
    - {apiVersion: kubeflow.org/v1, kind: TFJob, at: spec.tfReplicaSpecs, let: {trainer: "'tensorflow'"}}
    - {apiVersion: kubeflow.org/v1, kind: XGBoostJob, at: spec.xgbReplicaSpecs, let: {trainer: "'xgboost'"}}
    - {apiVersion: kubeflow.org/v1, kind: JAXJob, at: spec.jaxReplicaSpecs, let: {trainer: "'jax'"}}
    - {apiVersion: kubeflow.org/v1, kind: PaddleJob, at: spec.paddleReplicaSpecs, let: {trainer: "'paddle'"}}

  # The operators add variables and volumes, and take nothing away.
  PodTemplate:
    - {part: FrameworkRoles, at: "*.template"}
    - apiVersion: [kubeflow.org/v1, kubeflow.org/v2beta1]
      kind: MPIJob
      at: spec.mpiReplicaSpecs.*.template
      let: {claimTemplateNames: "['ssh-auth', 'mpi-job-config', 'mpi-job-kubectl']"}
    # But each TrainJob lays its own image, resources and volumes over these.
    - apiVersion: *trainer
      kind: &runtimes [TrainingRuntime, ClusterTrainingRuntime]
      at: spec.template.spec.replicatedJobs.*.template.spec.template
      incomplete: true

  JobSetSpec:
    - {apiVersion: *trainer, kind: *runtimes, at: spec.template.spec}

  # The runtime may have the limit that a request lacks here.
  ResourceRequirements:
    - apiVersion: *trainer
      kind: TrainJob
      at: spec.trainer.resourcesPerNode
      when: self.?requests.orValue({}).all(name, !isExclusiveResource(name) || name in self.?limits.orValue({}))
    - apiVersion: *trainer
      kind: TrainJob
      at: spec.trainer.resourcesPerNode
      when: self.?requests.orValue({}).exists(name, isExclusiveResource(name) && !(name in self.?limits.orValue({})))
      incomplete: true

rules:
  - id: field-of-other-release
    description: The fields with which a TrainJob changes its runtime differ between releases.
    source: kubeflow/trainer, manifests/base/crds at each release from v2.0.0 to v2.3.0
    match: {apiVersion: *trainer, kind: TrainJob}
    at: spec
    let:
      releases: >-
        {'podSpecOverrides': '<2.1.0-0', 'podTemplateOverrides': '>=2.1.0-0 <2.2.0-0', 'labels': '<2.2.0-0',
        'annotations': '<2.2.0-0', 'runtimePatches': '>=2.2.0-0', 'activeDeadlineSeconds': '>=2.2.0-0'}
    when: "'kubeflow-trainer' in versions"
    each: releases.filter(name, name in self)
    assert: inRange(versions['kubeflow-trainer'], releases[item])
    field: ${item}
    pointAt: key
    message: a TrainJob has no ${item} in Kubeflow Trainer ${versions['kubeflow-trainer']}
    help: Use podSpecOverrides in 2.0, podTemplateOverrides in 2.1, and runtimePatches from 2.2.
