# case: subgroups of the workers
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: serve
  annotations: {leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: rack}
spec:
  leaderWorkerTemplate: {size: 5, subGroupPolicy: {subGroupSize: 2}, workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
# case: the leader left out of an even group
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: llama-3.1}  # expect: name
spec:
  leaderWorkerTemplate:
    size: 4
    subGroupPolicy: {subGroupSize: 2, subGroupPolicyType: LeaderExcluded}  # expect: subgroup-size
    workerTemplate:
      spec: {restartPolicy: Never, containers: [{name: main, image: "serve:1"}]}  # expect: pod-restart-policy
---
# case: no subgroups, and too many pods
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: serve
  annotations: {leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: rack}  # expect: subgroup-topology
spec:
  replicas: 1000000  # expect: pod-count
  leaderWorkerTemplate: {size: 4000, workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
# case: resized
# old
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  leaderWorkerTemplate: {size: 2, workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  leaderWorkerTemplate: {size: 4, workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
# case: resized and divided, in an old release
# component: lws=0.6.3
# old
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  leaderWorkerTemplate: {size: 2, workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  leaderWorkerTemplate:
    size: 4  # expect: immutable
    subGroupPolicy: {subGroupSize: 2}  # expect: immutable
    workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}
