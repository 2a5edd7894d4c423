# case: a v1beta1 frontend sidecar
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  components:
    - name: named
      frontendSidecar: router
      podTemplate: &pod
        spec:
          initContainers: [{name: setup, image: busybox}]
          containers: [{name: main, image: "dynamo:1.6.0"}, {name: router, image: "dynamo:1.6.0"}]
    - {name: init, frontendSidecar: setup, podTemplate: *pod}  # expect: frontend-sidecar "must match"
---
# case: a v1alpha1 frontend sidecar
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  services:
    added:
      frontendSidecar: {image: dynamo}
    clashing:
      frontendSidecar: {image: dynamo}  # expect: frontend-sidecar "already exists"
      extraPodSpec: {containers: [{name: sidecar-frontend, image: dynamo}]}
---
# case: the runtime as a sidecar
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  components:
    - name: worker
      type: worker
      experimental: {checkpoint: {enabled: false}}
      podTemplate:
        spec:
          containers: &engine [{name: main, image: vllm}]
          initContainers: [{name: runtime, image: "dynamo:1.6.0", restartPolicy: Always}]
    - name: frontend
      type: frontend
      podTemplate:
        spec:
          containers: *engine
          initContainers:
            # expect: runtime-sidecar "must be Always", runtime-sidecar "only for worker"
            - {name: runtime, image: "dynamo:1.6.0"}
    - name: featured
      type: worker
      multinode: {}
      experimental: {checkpoint: {enabled: true}}
      podTemplate:
        spec:
          containers: *engine
          initContainers:
            # expect: runtime-sidecar "multinode is not", runtime-sidecar "checkpoint is not"
            - {name: runtime, image: "dynamo:1.6.0", restartPolicy: Always}
---
# case: before 1.6 the name runtime is free
# component: dynamo=1.5.0
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  components:
    - name: frontend
      type: frontend
      podTemplate:
        spec:
          initContainers: [{name: runtime, image: busybox}]
          containers: [{name: main, image: "dynamo:1.5.0"}]
---
# case: elastic expert parallelism
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  backendFramework: vllm
  components:
    - name: commanded
      podTemplate:
        spec:
          containers:
            - name: main
              image: dynamo:1.6.0
              command: [python3, -m, dynamo.vllm]
              args: [--enable-elastic-ep, --data-parallel-backend, ray]
    - name: without-ray
      podTemplate:
        spec:
          containers:
            - {name: main, image: "dynamo:1.6.0", args: [--enable-elastic-ep, --data-parallel-backend, mp]}
    - name: apart
      podTemplate:
        spec:
          containers:
            # expect: elastic-ep-command
            - {name: main, image: "dynamo:1.6.0", args: [--enable-elastic-ep, --data-parallel-backend, ray]}
    - name: joined
      podTemplate:
        spec:
          containers:
            - {name: main, image: "dynamo:1.6.0", args: [-dpb=ray --enable-elastic-ep]}  # expect: elastic-ep-command
---
# case: probes
apiVersion: nvidia.com/v1beta1
kind: DynamoComponentDeployment
metadata: {name: chat}
spec:
  podTemplate:
    spec:
      containers:
        - name: main
          image: dynamo:1.6.0
          readinessProbe: {httpGet: {port: 9090}}
          startupProbe: {failureThreshold: 60}  # expect: probe-handler
          livenessProbe: {httpGet: {port: 9090}, tcpSocket: {port: 9090}}  # expect: probe-handler
---
# case: a v1alpha1 probe before 1.7
apiVersion: nvidia.com/v1alpha1
kind: DynamoComponentDeployment
metadata: {name: chat}
spec:
  livenessProbe: {failureThreshold: 60}
---
# case: a v1alpha1 probe from 1.7 on
# component: dynamo=1.7.0
apiVersion: nvidia.com/v1alpha1  # expect: version-deprecated
kind: DynamoComponentDeployment
metadata: {name: chat}
spec:
  livenessProbe: {failureThreshold: 60}  # expect: probe-handler
  extraPodSpec: {mainContainer: {image: "dynamo:1.6.0"}}
---
# case: the mounts of a sidecar
# component: dynamo=1.3.0
apiVersion: nvidia.com/v1beta1
kind: DynamoComponentDeployment
metadata: {name: worker}
spec:
  compilationCache: {pvcName: kernels}
  podTemplate:
    spec:
      volumes: [{name: logs, emptyDir: {}}]
      containers:
        - {name: main, image: "dynamo:1.3.0", volumeMounts: [{name: models, mountPath: /models}]}
        - name: agent
          image: agent
          volumeMounts:
            - {name: logs, mountPath: /logs}
            - {name: models, mountPath: /models}
            - {name: kernels, mountPath: /kernels}
            - {name: shared-memory, mountPath: /dev/shm}
            - {name: log, mountPath: /log}  # expect: mount-volume (error)
---
# case: an operator of an unknown release may add the volume
apiVersion: nvidia.com/v1alpha1
kind: DynamoComponentDeployment
metadata: {name: worker}
spec:
  volumeMounts: [{name: models, mountPoint: /models}]
  extraPodSpec:
    initContainers:
      - name: fetch
        image: fetch
        volumeMounts:
          - {name: models, mountPath: /models}
          - {name: scratch, mountPath: /scratch}  # expect: mount-volume (warning)
