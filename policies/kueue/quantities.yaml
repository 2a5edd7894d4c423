# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: Workloads that a webhook writes anew before their CRD sees them, which turns a bare fraction of a CPU into text.
source: kubernetes-sigs/controller-runtime, pkg/webhook/admission/defaulter_custom.go

parts:
  # Kueue's webhook does so for what it queues, and these operators' own for all their objects.
  RewrittenResources:
    - {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, part: ResourceRequirements}
    - {apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, part: ResourceRequirements}
    - {apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, part: ResourceRequirements}
    - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, part: ResourceRequirements}
    - {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, part: ResourceRequirements}
    - apiVersion: [kubeflow.org/v1, kubeflow.org/v2beta1, ray.io/v1]
      kind: [PyTorchJob, TFJob, XGBoostJob, JAXJob, PaddleJob, MPIJob, RayCluster, RayJob, RayService]
      part: ResourceRequirements
      when: object.?metadata.?labels[?'kueue.x-k8s.io/queue-name'].hasValue()

  # `when` reads `fraction`, which is thus kept from before the field is removed.
  FractionOfCpu:
    - part: RewrittenResources
      at: limits|requests
      when: type(self) == map && type(fraction) == double
      let:
        fraction: dyn(self).?cpu.orValue(0)

# The schema's finding goes with the removed field. The number is then put back as it was, to compare with the old one.
defaults:
  - {match: {part: FractionOfCpu}, remove: [cpu]}
  - {match: {part: FractionOfCpu}, field: cpu, value: fraction}
