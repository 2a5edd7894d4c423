# case: mounts and devices that are allowed
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app
      securityContext: {privileged: true}
      volumeMounts:
        - {name: data, mountPath: /data, subPath: b..c, mountPropagation: Bidirectional}
        - {name: data, mountPath: relative, subPathExpr: $(POD)}
        - {name: data, mountPath: /frozen, readOnly: true, recursiveReadOnly: Enabled}
      volumeDevices: [{name: disk, devicePath: /dev/disk}]
    - name: side
      image: side
      volumeMounts: [{name: disk, mountPath: /data, recursiveReadOnly: Disabled}]
  volumes:
    - {name: data}
    - {name: disk, persistentVolumeClaim: {claimName: disk}}
---
# case: a claim template is a volume
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}
        - {name: raw, image: raw, volumeDevices: [{name: data, devicePath: /dev/data}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
# case: faulty mounts
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app
      volumeMounts:
        - {name: date, mountPath: /a}  # expect: mount-volume
        - {name: data, mountPath: /a}  # expect: mount-path-unique
        - {name: data, mountPath: /b, subPath: /etc}  # expect: mount-sub-path
        - {name: data, mountPath: /c, subPathExpr: a/../b}  # expect: mount-sub-path
        - {name: data, mountPath: /d, subPath: a, subPathExpr: b}  # expect: mount-sub-path "both"
        - {name: data, mountPath: /e, mountPropagation: Bidirectional}  # expect: mount-propagation
        - {name: data, mountPath: /f, recursiveReadOnly: Enabled}  # expect: mount-recursive-read-only
        - {name: data, mountPath: /g, recursiveReadOnly: Always}  # expect: mount-recursive-read-only
  volumes: [{name: data}]
---
# case: faulty devices
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      image: app
      volumeMounts: [{name: mounted, mountPath: /a}]
      volumeDevices:
        - {name: scratch, devicePath: /dev/a}  # expect: device-volume "not a claim"
        - {name: mounted, devicePath: /dev/b}  # expect: device-volume "both"
        - {name: disk, devicePath: /dev/../c}  # expect: device-path
        - {name: disk, devicePath: /a}  # expect: device-unique, mount-path-unique
        - {name: absent, devicePath: /dev/d}  # expect: mount-volume
  volumes:
    - {name: scratch}
    - {name: mounted, persistentVolumeClaim: {claimName: mounted}}
    - {name: disk, persistentVolumeClaim: {claimName: disk}}
---
# case: a volume with an image is dropped whole, but its device is not
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: app, image: "app:1", volumeDevices: [{name: raw, devicePath: /dev/xvda}]}  # expect: device-volume
  volumes:
    - {name: raw, persistentVolumeClaim: {claimName: raw}, image: {reference: data}}  # expect: pod-field-dropped
