# case: v1beta1 on an operator that does not have it
# component: dynamo=1.1.0
apiVersion: nvidia.com/v1beta1  # expect: version-served "operator 1.1.0 does not serve"
kind: DynamoComponentDeployment
metadata: {name: chat}
spec: {type: worker}
---
# case: v1beta1 on the first operator that has it
# component: dynamo-operator=1.2.0
apiVersion: nvidia.com/v1beta1
kind: DynamoComponentDeployment
metadata: {name: chat}
spec: {type: worker}
---
# case: v1alpha1 on a recent operator
# component: dynamo-platform=1.5.0
apiVersion: nvidia.com/v1alpha1  # expect: version-deprecated (warning) "use nvidia.com/v1beta1"
kind: DynamoComponentDeployment
metadata: {name: chat}
spec:
  extraPodSpec: {mainContainer: {image: "dynamo:1.6.0"}}
---
# case: a graph that is half converted to v1beta1
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  envs: [{name: LOG, value: debug}]  # expect: other-version-field (warning)
  components:
    - name: worker  # expect: main-image
      componentType: worker  # expect: other-version-field "is not a field of nvidia.com/v1beta1"
      extraPodSpec: {mainContainer: {image: "dynamo:1.6.0"}}  # expect: other-version-field
---
# case: a v1beta1 field in v1alpha1
apiVersion: nvidia.com/v1alpha1
kind: DynamoComponentDeployment
metadata: {name: chat}
spec:
  componentType: worker
  sharedMemorySize: 8Gi  # expect: other-version-field
---
# case: v1alpha1's switch does not turn a v1beta1 feature off
apiVersion: nvidia.com/v1beta1
kind: DynamoComponentDeployment
metadata: {name: chat}
spec:
  type: worker
  podTemplate: {spec: {containers: [{name: main, image: "dynamo:1.6.0"}]}}
  scalingAdapter: {enabled: false}  # expect: other-version-field (warning)
  experimental:
    gpuMemoryService:  # expect: gms-gpu
      enabled: false  # expect: other-version-field (warning)
---
# case: fields of the other version, under a known release
# component: dynamo=1.6.0
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  envs: []  # expect: other-version-field (error)
  components:
    - name: worker
      componentType: worker  # expect: other-version-field (error)
      scalingAdapter: {enabled: true}  # expect: other-version-field (error)
      podTemplate: {spec: {containers: [{name: main, image: "dynamo:1.6.0"}]}}
