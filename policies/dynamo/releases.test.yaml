# case: fields of later releases
# component: dynamo=1.1.1
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  labels: {team: chat}
  priorityClassName: high  # expect: field-too-new (error) "1.1.1"
  services:
    worker:
      componentType: worker
      minAvailable: 1  # expect: field-too-new
      checkpoint:
        enabled: false
        deletionPolicy: Retain  # expect: field-too-new
---
# case: a release that has some of them
# component: dynamo=1.4.2
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  priorityClassName: high
  components:
    - name: worker
      type: worker
      minAvailable: 1
      runtimeVersionOverride: 1.4.2
      podTemplate: &pod {spec: {containers: [{name: main, image: "dynamo:1.4.2"}]}}
      experimental:
        grove: {forceScalingGroup: true}  # expect: field-too-new
        checkpoint: {checkpointRef: warm}  # expect: checkpoint-enabled
    - name: other
      type: worker
      podTemplate: *pod
      experimental: {checkpoint: {enabled: false}}
      gpus: 8  # expect: unknown-field (error)
---
# case: a request
# component: dynamo=1.3.0
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: chat}
spec:
  model: chat
  hardware: {rdma: true}
  features:
    kvRouter: {enabled: true}  # expect: field-too-new
  budget: 8  # expect: unknown-field (error)
---
# case: a v1alpha1 request may leave the backend open
# component: dynamo=1.3.0
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: chat}
spec:
  model: chat
  backend: auto
  profilingConfig: {profilerImage: "planner:1.3.0", config: {sla: {ttft: 200}}, nodeSelector: {pool: gpu}}
---
# case: a release whose fields are not known
# component: dynamo=1.8.0
apiVersion: nvidia.com/v1beta1
kind: DynamoComponentDeployment
metadata: {name: worker}
spec:
  aFieldOfALaterRelease: true
  podTemplate: {spec: {containers: [{name: main, image: "dynamo:1.8.0"}]}}
