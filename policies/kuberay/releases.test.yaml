# case: removed fields
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: train}
spec:
  entrypoint: run
  runtimeEnv: e30=  # expect: removed-field
  deletionPolicy: DeleteCluster  # expect: removed-field
  rayClusterSpec:
    headGroupSpec:
      replicas: 1  # expect: removed-field
      template: {spec: {containers: [{name: ray, image: ray}]}}
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: chat}
spec:
  serveConfig: {importPath: "chat:app"}  # expect: removed-field
  rayClusterConfig:
    headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: an older operator
# component: kuberay-operator=1.4.2
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: train}
spec:
  entrypoint: run
  deletionPolicy: DeleteCluster
  preRunningDeadlineSeconds: 60  # expect: field-too-new (error) "1.6.0"
  rayClusterSpec:
    tlsOptions: {enabled: true}  # expect: field-too-new
    autoscalerOptions: {version: v2}
    headGroupSpec: {template: &pod {spec: {containers: [{name: ray, image: ray}]}}}
    workerGroupSpecs:
      - {groupName: cpu, numOfHosts: 2, template: *pod}
      - {groupName: gpu, priority: 1, template: *pod}  # expect: field-too-new
---
# case: what a known release requires, and what it does not have
# component: kuberay-operator=1.3.2
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  gpuType: a100  # expect: field-in-no-release
  headGroupSpec: {rayStartParams: {}, template: &pod {spec: {containers: [{name: ray, image: ray}]}}}
  workerGroupSpecs:
    - {groupName: gpu, template: *pod}  # expect: field-still-required
---
# case: an unknown release may have more
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  gpuType: a100
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
