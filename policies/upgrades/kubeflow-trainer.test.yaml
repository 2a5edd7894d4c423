# case: TrainJobs
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: old}
spec:
  runtimeRef: {name: torch}
  podSpecOverrides: []  # expect: removed-in-2-1
  podTemplateOverrides: []  # expect: removed-in-2-2
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: current, labels: {team: ml}}
spec:
  runtimeRef: {name: torch}
  trainer: {numProcPerNode: 8}
---
# case: runtimes
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch}
spec:
  mlPolicy:
    torch:
      numProcPerNode: auto  # expect: removed-in-2-2
  template:
    spec:
      replicatedJobs:
        - name: twenty-characters-ok
        - name: twenty-one-characters  # expect: job-name
