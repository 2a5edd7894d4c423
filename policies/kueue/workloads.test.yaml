# case: sound labels
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: main, kueue.x-k8s.io/max-exec-time-seconds: "3600"}
  annotations: {kueue.x-k8s.io/job-min-parallelism: "2"}
spec:
  parallelism: 4
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1"}]}}
---
# case: faulty ones
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: Team_A  # expect: queue-label
    kueue.x-k8s.io/max-exec-time-seconds: 1h  # expect: time-limit-label
  annotations: {kueue.x-k8s.io/job-min-parallelism: "4"}  # expect: min-parallelism
spec:
  parallelism: 4
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1"}]}}
---
# case: another queue
# old
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: main}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: spare}}  # expect: queue-changed
---
# case: the same queue
# old
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: main}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: main, team: ml}}
