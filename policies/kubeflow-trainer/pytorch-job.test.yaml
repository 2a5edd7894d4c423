# case: a sound job
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  runPolicy: {managedBy: kueue.x-k8s.io/multikueue}
  elasticPolicy: {minReplicas: 1, maxReplicas: 4}
  pytorchReplicaSpecs:
    Master: {replicas: 1, template: {spec: {containers: [{name: pytorch, image: "train:1"}]}}}
    Worker: {template: {spec: {containers: [{name: pytorch, image: "train:1"}]}}}
---
# case: a faulty one
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: llama3.1}  # expect: pytorch-name
spec:
  runPolicy: {managedBy: kueue}  # expect: pytorch-managed-by
  nprocPerNode: "8"
  elasticPolicy: {nProcPerNode: 8}  # expect: pytorch-elastic, pytorch-elastic
  pytorchReplicaSpecs:
    Master: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}  # expect: pytorch-container, pytorch-role
    worker: {template: {spec: {containers: [{name: pytorch, image: "train:1"}]}}}  # expect: pytorch-role
---
# case: the queue becomes research
# old
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec: {runPolicy: {schedulingPolicy: {queue: research}}, pytorchReplicaSpecs: {}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec: {runPolicy: {schedulingPolicy: {queue: research}}, pytorchReplicaSpecs: {}}
---
# case: the queue becomes serving
# old
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec: {runPolicy: {schedulingPolicy: {queue: research}}, pytorchReplicaSpecs: {}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec: {runPolicy: {schedulingPolicy: {queue: serving}}, pytorchReplicaSpecs: {}}  # expect: pytorch-queue-immutable
