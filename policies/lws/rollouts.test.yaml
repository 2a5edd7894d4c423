# case: a quarter of four
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  replicas: 4
  rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: 25%}}
  leaderWorkerTemplate: {workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
# case: a quarter of three
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  replicas: 3
  rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: 25%}}  # expect: rollout-stalled
  leaderWorkerTemplate: {workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
# case: a surge is rounded up
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  replicas: 3
  rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: 0, maxSurge: 1%}}
  leaderWorkerTemplate: {workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
---
# case: no amounts
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  replicas: 3
  rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: "1", maxSurge: 200%}}  # expect: rollout-amount, rollout-amount
  leaderWorkerTemplate: {workerTemplate: {spec: {containers: [{name: main, image: "train:1"}]}}}
