# case: a cluster from the time of 1.0
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: 1st-cluster  # expect: name-refused "53"
spec:
  rayVersion: 2.9.0  # expect: ray-too-old
  headGroupSpec:
    replicas: 1  # expect: removed-in-1-1
    rayStartParams:
      labels: ""  # expect: removed-in-1-5
  workerGroupSpecs:
    - groupName: crossed
      minReplicas: 3  # expect: replica-bounds
      maxReplicas: 2
    - groupName: negative
      minReplicas: -1  # expect: replica-bounds
---
# case: a current cluster
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeefff}
spec:
  rayVersion: 2.38.0-py311
  headGroupSpec:
    rayStartParams: {num-cpus: "0"}
  workerGroupSpecs:
    - {groupName: fixed, minReplicas: 2, maxReplicas: 2}
---
# case: jobs
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeee  # expect: name-refused "47"
spec:
  runtimeEnv: e30=  # expect: removed-in-1-1
  submissionMode: UserMode  # expect: user-mode
  deletionPolicy: DeleteSelf  # expect: removed-in-1-5
  ttlSecondsAfterFinished: 60  # expect: ttl-without-shutdown
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: current}
spec:
  submissionMode: InteractiveMode
  shutdownAfterJobFinishes: true
  ttlSecondsAfterFinished: 60
  rayClusterSpec: {rayVersion: nightly}
---
# case: services
apiVersion: ray.io/v1
kind: RayService
metadata: {name: old}
spec:
  serveConfig: {importPath: app.graph}  # expect: removed-in-1-1
  rayClusterConfig:
    headGroupSpec:
      headService:
        metadata:
          name: head  # expect: head-service-name
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: current}
spec:
  rayClusterConfig:
    headGroupSpec:
      headService:
        metadata: {labels: {team: ml}}
---
# case: cron jobs
apiVersion: ray.io/v1
kind: RayCronJob
metadata:
  name: aaaaaaaaaabbbbbbbbbbccccccccccddddddd  # expect: cron-job-refused "36"
spec:
  schedule: TZ=UTC 0 3 * * *  # expect: cron-job-refused "time zone"
---
apiVersion: ray.io/v1
kind: RayCronJob
metadata: {name: aaaaaaaaaabbbbbbbbbbccccccccccdddddd}
spec: {schedule: 0 3 * * *}
---
# case: the operator's gates
apiVersion: apps/v1
kind: Deployment
metadata: {name: kuberay-operator}
spec:
  template:
    spec:
      containers:
        - name: old
          args:
            - --feature-gates=RayCronJob=true,AsyncJobInfoQuery=false  # expect: removed-gate
        - name: current
          args: [--feature-gates=RayCronJob=true]
---
# case: a removed gate in the chart's values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kuberay}
spec:
  chart: {spec: {chart: kuberay-operator}}
  values:
    featureGates:
      - {name: AsyncJobInfoQuery, enabled: false}  # expect: removed-gate
      - {name: RayCronJob, enabled: true}
