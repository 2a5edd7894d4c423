# case: requests
apiVersion: nvidia.com/v1alpha1  # expect: request-version
kind: DynamoGraphDeploymentRequest
metadata: {name: old}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: old-sku}
spec:
  hardware:
    gpuSku: gb200_sxm  # expect: gpu-sku
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: current}
spec:
  hardware: {gpuSku: gb200}
---
# case: a removed kind
apiVersion: nvidia.com/v1alpha1
kind: DynamoCheckpoint  # expect: checkpoint-kind
metadata: {name: warm}
---
# case: a v1alpha1 graph
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  services:
    old:
      gpuMemoryService:
        enabled: true
        checkpoint:
          loader: {image: example.com/loader:1}  # expect: memory-service-checkpoint
      livenessProbe:  # expect: probe-handler
        periodSeconds: 5
    current:
      livenessProbe:
        tcpSocket: {port: 8000}
---
# case: a v1beta1 graph
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  components:
    - name: frontend
      type: frontend
      multinode:  # expect: multinode-type
        nodeCount: 2
      podTemplate:
        spec:
          containers:
            - name: main
              startupProbe:  # expect: probe-handler
                tcpSocket: {port: 8000}
                httpGet: {port: 8000}
    - name: decode
      type: decode
      multinode: {nodeCount: 2}
