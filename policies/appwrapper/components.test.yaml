# case: components
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: train, namespace: ml}
spec:
  components:
    - template: {apiVersion: v1, kind: Pod, metadata: {name: sound, namespace: ml}}
    - template: {apiVersion: v1, kind: Pod, metadata: {name: astray, namespace: web}}  # expect: component
    - template: {kind: Pod}  # expect: component "apiVersion"
    - template: {apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper}  # expect: component
---
# case: the same pod
# old
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: train}
spec:
  components:
    - template: {apiVersion: v1, kind: Pod, spec: {containers: [{name: main, image: "train:1"}]}}
---
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: train}
spec:
  components:
    - template: {apiVersion: v1, kind: Pod, spec: {containers: [{name: main, image: "train:1"}]}}
---
# case: another image
# old
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: train}
spec:
  components:
    - template: {apiVersion: v1, kind: Pod, spec: {containers: [{name: main, image: "train:1"}]}}
---
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: train}
spec:
  components:  # expect: immutable
    - template: {apiVersion: v1, kind: Pod, spec: {containers: [{name: main, image: "train:2"}]}}
---
# case: mounts
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: train}
spec:
  components:
    - template:
        apiVersion: v1
        kind: Pod
        spec:
          volumes: [{name: code, emptyDir: {}}]
          containers:
            - name: main
              volumeMounts:
                - {name: code, mountPath: /code}
                - {name: data, mountPath: /data}  # expect: mount-volume
    - template:
        apiVersion: apps/v1
        kind: StatefulSet
        spec:
          template: {spec: {containers: [{name: main, volumeMounts: [{name: data, mountPath: /data}]}]}}
