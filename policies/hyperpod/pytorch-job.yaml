# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: hyperpod
description: SageMaker HyperPod's training job, and its pods. The operator's source is not public, so these rules only warn.
source: aws/sagemaker-hyperpod-cli 011ca92 (after v3.9.0), src/sagemaker/hyperpod/training/config
match: &job {apiVersion: sagemaker.amazonaws.com/v1, kind: HyperPodPyTorchJob}

kinds:
  - {<<: *job, schema: "builtin:hyperpod/pytorch-job.yaml#/$defs/HyperPodPyTorchJob"}

parts:
  # What the operator adds to a pod is not known. Its resources are taken to be passed on.
  PodTemplate:
    - {<<: *job, at: spec.replicaSpecs.*.template, incomplete: true}
  ResourceRequirements:
    - {<<: *job, at: spec.replicaSpecs.*.template.spec.containers|initContainers.*.resources}

rules:
  - id: setting
    description: A setting has one of its documented values.
    severity: warning
    cases:
      - at: spec.nprocPerNode
        assert: self.matches('^(auto|cpu|gpu|[0-9]+)$') || self.contains('$')
        message: '"${self}" is not a number of processes'
        help: Give a number in quotes, or auto, cpu or gpu.
      - at: spec.runPolicy.logMonitoringConfiguration.*.operator
        assert: self in ['gt', 'lt', 'eq', 'gteq', 'lteq']
        message: '"${self}" is not a comparison of a log rule'
        help: Use gt, lt, eq, gteq or lteq.
