# component: lws=0.7.0
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  rolloutStrategy: {rollingUpdateConfiguration: {partition: 1}}
  leaderWorkerTemplate:
    size: 0  # expect: field-value
    volumeClaimTemplates: [{metadata: {name: model}}]  # expect: field-too-new
    workerTemplate: {spec: {containers: [{name: main, image: "serve:1"}]}}
