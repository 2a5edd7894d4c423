# case: slices
apiVersion: v1
kind: Pod
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/podset-preferred-topology: example.com/block
    kueue.x-k8s.io/podset-slice-required-topology: example.com/rack
    kueue.x-k8s.io/podset-slice-size: "4"
---
# case: faults
apiVersion: v1
kind: Pod
metadata:
  name: train
  annotations:
    kueue.x-k8s.io/podset-required-topology: one rack  # expect: topology-request
    kueue.x-k8s.io/podset-unconstrained-topology: "yes"  # expect: topology-request, topology-request
    kueue.x-k8s.io/podset-slice-size: "0"  # expect: topology-request, topology-request
    kueue.x-k8s.io/podset-group-name: "1"  # expect: topology-request
