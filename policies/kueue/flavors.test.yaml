# case: flavors
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec:
  topologyName: racks  # expect: topology-needs-labels
  nodeTaints:
    - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
    - {key: nvidia.com/gpu, effect: NoSchedule}  # expect: flavor-taint
    - {key: gpu type, value: h 100, effect: NoSchedule}  # expect: flavor-taint, flavor-taint
---
# case: levels
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: racks}
spec:
  levels:
    - nodeLabel: kubernetes.io/hostname  # expect: topology-levels
    - nodeLabel: example.com/rack
    - nodeLabel: example.com/rack  # expect: topology-levels
    - nodeLabel: the row  # expect: topology-levels
---
# case: a flavor with a topology
# old
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {topologyName: racks, nodeLabels: {pool: a}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {topologyName: racks, nodeLabels: {pool: b}}  # expect: immutable
---
# case: a LocalQueue is pointed elsewhere
# old
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: research}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: serving}  # expect: immutable
