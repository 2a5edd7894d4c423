# case: a sound application
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: etl}
spec:
  type: Python
  sparkVersion: 3.5.5
  mainApplicationFile: local:///etl.py
  sparkConf: {spark.sql.shuffle.partitions: "64"}
  volumes: [{name: data, emptyDir: {}}]
  driverIngressOptions:
    - {servicePort: 4040, servicePortName: ui, ingressURLFormat: ui.example.com}
  driver: {nodeSelector: {pool: cpu}, template: {}}
  executor:
    gpu: {name: nvidia.com/gpu, quantity: 1}
    volumeMounts: [{name: data, mountPath: /data}]
---
# case: what the webhook refuses
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: 1-etl}  # expect: name
spec:
  type: Python
  sparkVersion: 2.4.8
  mainApplicationFile: local:///etl.py
  nodeSelector: {pool: cpu}
  sparkConf:
    spark.kubernetes.container.image: spark  # expect: reserved-setting (warning)
  driverIngressOptions:
    - {servicePort: 4040, servicePortName: ui, ingressURLFormat: ui.example.com}
    - {servicePort: 4040, servicePortName: api, ingressURLFormat: api.example.com}  # expect: driver-ingress
    - {servicePort: 4041, servicePortName: web, ingressURLFormat: api.example.com}  # expect: driver-ingress
  driver:
    template: {}  # expect: pod-template
  executor:
    nodeSelector: {pool: gpu}  # expect: node-selector
---
# case: a scheduled application
# component: spark-operator=2.5.2
apiVersion: sparkoperator.k8s.io/v1beta2
kind: ScheduledSparkApplication
metadata: {name: nightly}
spec:
  schedule: "@daily"
  template:
    type: python  # expect: field-value
    sparkVersion: 3.5.5
    mainApplicationFile: local:///etl.py
    sparkConf:
      spark.kubernetes.authenticate.driver.serviceAccountName: spark  # expect: reserved-setting (error)
    driver: {}
    executor:
      gpu: {name: gpu, quantity: 1}  # expect: gpu-name
      volumeMounts: [{name: data, mountPath: /data}]  # expect: mount-volume (warning)
