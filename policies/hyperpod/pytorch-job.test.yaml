apiVersion: sagemaker.amazonaws.com/v1
kind: HyperPodPyTorchJob
metadata: {name: sound}
spec:
  nprocPerNode: "8"
  replicaSpecs:
    - {name: pods, replicas: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}
  runPolicy:
    logMonitoringConfiguration:
      - {name: slow, logPattern: "tflops ([0-9]+)", metricThreshold: 100, operator: lteq}
---
apiVersion: sagemaker.amazonaws.com/v1
kind: HyperPodPyTorchJob
metadata: {name: faulty}
spec:
  nprocPerNode: all  # expect: setting (warning)
  replicaSpecs:
    - {name: pods, replicas: two}  # expect: field-type
  runPolicy:
    logMonitoringConfiguration:
      - {name: slow, logPattern: "tflops ([0-9]+)", metricThreshold: 100, operator: le}  # expect: setting
