# component: kubeflow-trainer=2.2.0
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: tune}
spec:
  runtimeRef: {name: torch}
  activeDeadlineSeconds: 600
  podTemplateOverrides: []  # expect: field-of-other-release
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: reduce}
spec:
  mpiImplementation: MVAPICH  # expect: field-value
  mpiReplicaSpecs: {Launcher: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}
