# case: a sound job
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: reduce}
spec:
  runPolicy: {cleanPodPolicy: Running, backoffLimit: 0}
  mpiReplicaSpecs:
    Launcher: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}
    Worker: {replicas: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
# case: a faulty one
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: 2-nodes}  # expect: mpi-name
spec:
  slotsPerWorker: -1  # expect: mpi-run-policy
  runPolicy: {cleanPodPolicy: Finished, managedBy: kueue}  # expect: mpi-run-policy, mpi-run-policy
  mpiReplicaSpecs:
    Launcher: {restartPolicy: Always, template: {spec: {containers: [{name: main, image: "train:1"}]}}}  # expect: mpi-role
    Worker: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}  # expect: mpi-role
    Workers: {replicas: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}  # expect: mpi-role
---
# case: no launcher
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: reduce}
spec:
  mpiReplicaSpecs:  # expect: mpi-role
    Worker: {replicas: 2}  # expect: mpi-role
