# case: v1alpha1 counts the graph's name in full
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: a-graph-name-of-thirty-letters}
spec:
  services:
    FifteenLetters1: {}
    SixteenLetters12: {}  # expect: name-length "length 46 exceeds 45-character limit required for pod naming"
    Acht-Zeichen-üü: {}  # expect: name-length "length 47"
    Short: {multinode: {}}
    Decode: {multinode: {}}  # expect: name-length "(e.g., 'decode-ldr') must not exceed 45 characters"
---
# case: a recent operator shortens it
# component: dynamo=1.5.0
apiVersion: nvidia.com/v1alpha1  # expect: version-deprecated
kind: DynamoGraphDeployment
metadata: {name: a-graph-name-of-thirty-letters}
spec:
  services:
    SixteenLetters12: {extraPodSpec: &pod {mainContainer: {image: "dynamo:1.6.0"}}}
    # expect: name-length "spec.services[AServiceWithANameOfThirtyEightLetters1]: Invalid value"
    AServiceWithANameOfThirtyEightLetters1: {extraPodSpec: *pod}
---
# case: v1beta1 counts 8 for the graph at most
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: a-graph-name-of-thirty-letters}
spec:
  backendFramework: vllm
  priorityClassName: high
  components:
    - name: a-component-with-a-name-of-37-letters
      podTemplate: &pod {spec: {containers: [{name: main, image: "dynamo:1.6.0", resources: {limits: {nvidia.com/gpu: 1}}}]}}
    - name: a-component-with-a-name-of-38-letters1  # expect: name-length "46 exceeds the 45-character pod-name limit"
      podTemplate: *pod
    - {name: sixteen-letters1, type: worker, multinode: {}, podTemplate: *pod}
    - {name: seventeen-letters, type: worker, multinode: {}, podTemplate: *pod}  # expect: name-length "length 46"
    - {name: fifteen-letters, type: worker, experimental: &gms {gpuMemoryService: {mode: InterPod}}, podTemplate: *pod}
    - {name: sixteen-letters2, type: worker, experimental: *gms, podTemplate: *pod}  # expect: name-length "length 46"
---
# case: a graph that opts out
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: a-graph-name-of-thirty-letters
  annotations: {nvidia.com/enable-grove: "FALSE"}
spec:
  backendFramework: vllm
  priorityClassName: high  # expect: needs-grove
  experimental:
    kvTransferPolicy: {domain: rack, clusterTopologyName: main}  # expect: needs-grove
  components:
    - name: a-component-with-a-name-of-38-letters1
      type: worker
      minAvailable: 1  # expect: needs-grove
      experimental:
        grove: {forceScalingGroup: true}  # expect: needs-grove
        gpuMemoryService: {mode: InterPod}  # expect: needs-grove
      podTemplate: &pod {spec: {containers: [{name: main, image: "dynamo:1.6.0", resources: {limits: {nvidia.com/gpu: 1}}}]}}
    - name: plain
      type: worker
      experimental: {grove: {forceScalingGroup: false}, gpuMemoryService: {}}
      podTemplate: *pod
---
# case: a graph that the operator runs without Grove
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata:
  name: chat
  annotations: {nvidia.com/workload-provider: component}
spec:
  priorityClassName: ""
  services:
    main: {minAvailable: 1}  # expect: needs-grove
---
# case: only "false" opts out
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata:
  name: chat
  annotations: {nvidia.com/enable-grove: "no"}
spec:
  services:
    main:
      minAvailable: 1
      providerOverride: {apiVersion: grove.io/v1alpha1, value: {anything: goes}}
---
# case: a standalone component
apiVersion: nvidia.com/v1beta1
kind: DynamoComponentDeployment
metadata: {name: chat}
spec:
  minAvailable: 1  # expect: needs-grove
  providerOverride: {apiVersion: grove.io/v1alpha1, value: {}}  # expect: provider-override
  podTemplate: {spec: {containers: [{name: main, image: "dynamo:1.6.0"}]}}
---
# case: the scaling group on update
# old
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  components:
    - {name: spelled, podTemplate: &pod {spec: {containers: [{name: main, image: "dynamo:1.6.0"}]}}}
    - {name: dropped, experimental: {grove: {forceScalingGroup: true}}, podTemplate: *pod}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  components:
    - name: spelled
      experimental: {grove: {forceScalingGroup: false}}
      podTemplate: &pod {spec: {containers: [{name: main, image: "dynamo:1.6.0"}]}}
    - {name: dropped, podTemplate: *pod}  # expect: scaling-group-immutable "cannot be toggled after creation"
---
# case: from 1.2 on, a long graph name is shortened
# component: dynamo=1.2.0
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: a-large-model-with-prefill-and-decode}
spec:
  services:
    PrefillWorker: {componentType: worker}
    MultinodeDecodeWorker: {componentType: worker, multinode: {}}  # expect: name-length
---
# case: without a version, the image tells whether it is
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: a-large-model-with-prefill-and-decode}
spec:
  services:
    PrefillWorker: {extraPodSpec: {mainContainer: {image: "dynamo:1.3.0"}}}
    DecodeWorker: {extraPodSpec: {mainContainer: {image: "dynamo:1.1.1"}}}  # expect: name-length
