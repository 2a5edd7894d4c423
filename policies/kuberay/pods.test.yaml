# case: images and quantities
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: tuning}
spec:
  autoscalerOptions:
    resources: {limits: {cpu: 1.5}}  # expect: field-value
  headGroupSpec:
    template:
      spec:
        containers:
          - name: ray
            image: ray
            resources:
              requests: {cpu: 0.5}  # expect: field-value "0.5"
              limits: {cpu: "1.5", memory: 2.0e+9, nvidia.com/gpu: 1}
          - name: logs  # expect: container-image (error)
---
# case: mounts
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  headGroupSpec:
    template:
      spec:
        volumes: [{name: code, emptyDir: {}}]
        containers:
          - name: ray
            image: ray
            volumeMounts:
              - {name: code, mountPath: /code}
              - {name: ray-logs, mountPath: /tmp/ray}
              - {name: samples, mountPath: /samples}  # expect: mount-volume
            volumeDevices:
              - {name: scratch, devicePath: /dev/scratch}  # expect: mount-volume
