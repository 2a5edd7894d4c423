# case: a sound job
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  plugins: {ssh: [], mpi: [--master=launcher]}
  policies: [{events: [PodEvicted, PodFailed], action: RestartJob}, {exitCode: 3, action: AbortJob}]
  volumes: [{mountPath: /data, volumeClaimName: data}]
  tasks: [{name: launcher, policies: [{event: "*", action: RestartJob}], template: {spec: {containers: [{name: main, image: "train:1"}]}}}]
---
# case: a faulty one
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  queue: root  # expect: queue
  plugins:
    mpi: []  # expect: plugin
    torch: []  # expect: plugin
  policies:
    - {event: PodFailed, action: Restart}  # expect: policy-action
    - {event: PodFailed, action: AbortJob}  # expect: policy-trigger
    - {event: "*", action: AbortJob}  # expect: policy-trigger
    - {exitCode: 0, action: AbortJob}  # expect: policy-trigger
    - {action: AbortJob}  # expect: policy-trigger
  volumes:
    - {mountPath: /data}  # expect: volume
    - {mountPath: /data, volumeClaimName: data}  # expect: volume
  tasks: [{name: launcher, template: {spec: {containers: [{name: main, image: "train:1"}]}}}]
---
# case: schedules
apiVersion: batch.volcano.sh/v1alpha1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: 0 2 * * *
  timeZone: Europe/Berlin
  jobTemplate: {spec: {tasks: [{name: main, replicas: 1}]}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: CronJob
metadata: {name: a-name-that-leaves-no-room-for-the-time-of-each-of-its-jobs}  # expect: cron-job
spec:
  schedule: TZ=UTC 0 2 * * *  # expect: cron-job
  timeZone: Berlin  # expect: cron-job
  jobTemplate: {spec: {minAvailable: 2, tasks: [{name: main, replicas: 1}]}}  # expect: min-available
