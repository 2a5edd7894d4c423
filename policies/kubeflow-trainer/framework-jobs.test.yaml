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
metadata: {name: llama3.1}  # expect: job-name
spec:
  runPolicy: {managedBy: kueue}  # expect: job-managed-by
  nprocPerNode: "8"
  elasticPolicy: {nProcPerNode: 8}  # expect: pytorch-elastic, pytorch-elastic
  pytorchReplicaSpecs:
    Master: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}  # expect: job-container, job-role
    worker: {template: {spec: {containers: [{name: pytorch, image: "train:1"}]}}}  # expect: job-role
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
spec: {runPolicy: {schedulingPolicy: {queue: serving}}, pytorchReplicaSpecs: {}}  # expect: job-immutable
---
# case: other frameworks
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: sound}
spec:
  tfReplicaSpecs:
    PS: {replicas: 2, template: &tensorflow {spec: {containers: [{name: tensorflow, image: "train:1"}]}}}
    Chief: {template: *tensorflow}
---
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: two-leaders}
spec:
  tfReplicaSpecs:
    Chief: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}  # expect: job-container "tensorflow"
    Master: {template: {spec: {containers: [{name: tensorflow, image: "train:1"}]}}}  # expect: job-role "both"
---
apiVersion: kubeflow.org/v1
kind: XGBoostJob
metadata: {name: leaderless}
spec:
  xgbReplicaSpecs:  # expect: job-role "needs a Master"
    Worker: {template: {spec: {containers: [{name: xgboost, image: "train:1"}]}}}
---
apiVersion: kubeflow.org/v1
kind: JAXJob
metadata: {name: led}
spec:
  jaxReplicaSpecs:
    Master: {template: {spec: {containers: [{name: jax, image: "train:1"}]}}}  # expect: job-role
---
apiVersion: kubeflow.org/v1
kind: PaddleJob
metadata: {name: several-masters}
spec:
  paddleReplicaSpecs:
    Master: {replicas: 2, template: {spec: {containers: [{name: paddle, image: "train:1"}]}}}
---
# case: another controller
# old
apiVersion: kubeflow.org/v1
kind: PaddleJob
metadata: {name: train}
spec: {paddleReplicaSpecs: {}}
---
apiVersion: kubeflow.org/v1
kind: PaddleJob
metadata: {name: train}
spec:
  paddleReplicaSpecs: {}
  runPolicy: {managedBy: kueue.x-k8s.io/multikueue}  # expect: job-immutable
