# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubeflow-trainer
description: The runtimes that TrainJobs are made from.
source: kubeflow/trainer v2.3.0, pkg/webhooks/trainingruntime_webhook.go
match: {apiVersion: trainer.kubeflow.org/v1alpha1, kind: [TrainingRuntime, ClusterTrainingRuntime]}

rules:
  - id: runtime-step
    description: A step that TrainJobs fill in is one Job, with a container of a fixed name.
    at: spec.template.spec.replicatedJobs.*
    let:
      step: self.template.?metadata.?labels[?'trainer.kubeflow.org/trainjob-ancestor-step'].orValue('')
      container: "step == 'trainer' ? 'node' : step"
    when: step in ['trainer', 'dataset-initializer', 'model-initializer']
    cases:
      - assert: self.replicas == 1
        field: replicas
        message: the step ${step} must have exactly 1 replica
        help: Remove replicas. The number of pods comes from numNodes.
      - assert: container in byField(self.template.?spec.?template.?spec.?containers.orValue([]), 'name')
        field: template.spec.template.spec.containers
        message: the step ${step} has no container named "${container}"
        help: Give that name to its main container.

  - id: runtime-framework
    description: A runtime is set up for one framework.
    yieldsTo: crd
    at: spec.mlPolicy
    let:
      given: fieldsAmong(self, ['torch', 'mpi', 'jax', 'xgboost', 'flux'])
    assert: size(given) <= 1
    message: mlPolicy has ${given.join(' and ')}, but can have only one of them
    help: Make a runtime for each.
