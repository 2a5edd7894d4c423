# case: jobs of a runtime
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch-distributed}
spec:
  mlPolicy: {torch: {}}
  template:
    spec:
      replicatedJobs:
        - name: node
          template:
            metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
            spec: {template: {spec: {containers: [{name: node}]}}}
        - name: model-initializer
          template: {spec: {template: {spec: {containers: [{name: model-initializer}]}}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: tune}
spec:
  runtimeRef: {name: torch-distributed}
  trainer:
    env:
      - {name: NCCL_DEBUG, value: INFO}
      - {name: PET_NNODES, value: "2"}  # expect: reserved-variable
  initializer:
    model: {storageUri: "hf://example/model"}
    dataset: {storageUri: "hf://example/data"}  # expect: initializer-step
  runtimePatches:
    - manager: example.com/team
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - {name: nodes}  # expect: patch-target
              - {name: node, template: {spec: {template: {spec: {containers: [{name: node, env: [{name: A}]}, {name: logger}]}}}}}  # expect: patch-target, patch-target
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: tune.2}  # expect: train-job-name
spec:
  runtimeRef: {name: torch-distibuted}  # expect: runtime-reference
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: other}
spec:
  runtimeRef: {name: torch, kind: Runtime}  # expect: runtime-reference
---
# case: more nodes
# old
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: tune}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 2}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: tune}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 4}  # expect: train-job-immutable
