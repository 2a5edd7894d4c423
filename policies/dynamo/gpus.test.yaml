apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  services:
    Whole: {resources: {requests: {gpu: "2"}, limits: {gpu: "2"}}}
    Half: {resources: {limits: {gpu: "0.5"}}}  # expect: gpu-count
    Uneven: {resources: {requests: {gpu: "1"}, limits: {gpu: "2"}}}  # expect: gpu-count
