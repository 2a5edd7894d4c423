apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {matchLabels: {team: research}}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: hopper, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
        - {name: hoper, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}  # expect: unknown-reference
        - {name: elsewhere, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}  # expect: unknown-reference
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: closed}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: hopper}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml, labels: {team: serving}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: training, namespace: ml}
spec: {clusterQueue: research}  # expect: namespace-not-selected
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: spare, namespace: ml}
spec: {clusterQueue: closed}  # expect: namespace-not-selected
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: other, namespace: ml}
spec: {clusterQueue: reserch}  # expect: unknown-reference
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: found, namespace: ml, labels: {kueue.x-k8s.io/queue-name: training}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: lost, namespace: ml, labels: {kueue.x-k8s.io/queue-name: trainig}}  # expect: unknown-queue
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: unknown, namespace: web, labels: {kueue.x-k8s.io/queue-name: main}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: astray, namespace: web, labels: {kueue.x-k8s.io/queue-name: training}}  # expect: unknown-queue
