# case: a CSI volume
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOncePod]
  capacity: {storage: 10Gi}
  storageClassName: fast
  volumeAttributesClassName: gold
  mountOptions: [noatime]
  claimRef: {namespace: shop, name: data}
  csi:
    driver: csi.example.com
    volumeHandle: vol-1
    controllerPublishSecretRef: {name: csi.login, namespace: storage}
    nodeStageSecretRef: {name: login, namespace: storage}
    nodePublishSecretRef: {name: login, namespace: storage}
    nodeExpandSecretRef: {name: login, namespace: storage}
---
# case: a local volume
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  persistentVolumeReclaimPolicy: Recycle
  local: {path: /mnt/disk..1}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}]
---
# case: an empty volume
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec: {}  # expect: persistent-volume-source, persistent-volume-access-modes, persistent-volume-capacity
---
# case: a bad local volume
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:  # expect: persistent-volume-node-affinity
  accessModes: [ReadWriteOncePod, ReadOnlyMany]  # expect: persistent-volume-access-modes
  capacity:
    storage: 0  # expect: persistent-volume-capacity
    cpu: 1  # expect: persistent-volume-capacity
  storageClassName: Fast  # expect: persistent-volume-class
  volumeAttributesClassName: gold  # expect: persistent-volume-class
  local: {path: /mnt/../etc}  # expect: persistent-volume-path
---
# case: two sources, one of them the node's root
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:  # expect: persistent-volume-source "hostPath and nfs"
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  persistentVolumeReclaimPolicy: Recycle  # expect: persistent-volume-path
  hostPath: {path: /}
  nfs: {server: nfs.example.com, path: /data}
---
# case: bad references
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  csi:
    driver: example.com/csi  # expect: persistent-volume-driver
    volumeHandle: vol-1
    nodePublishSecretRef: {name: login}  # expect: persistent-volume-reference
    controllerPublishSecretRef: {name: Login, namespace: storage}  # expect: persistent-volume-reference
    controllerExpandSecretRef: {name: login, namespace: my.storage}  # expect: persistent-volume-reference
---
# case: an empty namespace for an Azure share's Secret
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 10Gi}
  azureFile: {secretName: login, shareName: data, secretNamespace: ""}  # expect: persistent-volume-reference
---
# case: a StorageOS volume without a name
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  storageos: {fsType: ext4}  # expect: persistent-volume-driver
---
# case: an iSCSI Secret without a name
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  iscsi:
    targetPortal: 192.0.2.1:3260
    iqn: iqn.2001-04.com.example:data
    secretRef: {namespace: storage}  # expect: persistent-volume-reference
---
# case: what may change
# old
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  volumeMode: Filesystem
  csi: {driver: csi.example.com, volumeHandle: vol-1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 20Gi}
  persistentVolumeReclaimPolicy: Delete
  csi: {driver: csi.example.com, volumeHandle: vol-1, controllerExpandSecretRef: {name: login, namespace: storage}}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}]}}
---
# case: what may not
# old
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  volumeAttributesClassName: gold
  csi: {driver: csi.example.com, volumeHandle: vol-1}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}]}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:  # expect: persistent-volume-immutable "volumeAttributesClassName"
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  volumeMode: Block  # expect: persistent-volume-immutable
  csi: {driver: csi.example.com, volumeHandle: vol-2}  # expect: persistent-volume-immutable
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Exists}]}]}}  # expect: persistent-volume-immutable
---
# case: an attributes class is dropped from a new volume
# component: kubernetes=1.31
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.example.com, volumeHandle: one}
  volumeAttributesClassName: gold  # expect: persistent-volume-gate (warning)
---
# case: before 1.31 it is kept, and cannot change
# component: kubernetes=1.30
# old
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.example.com, volumeHandle: one}
  volumeAttributesClassName: gold
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.example.com, volumeHandle: one}
  volumeAttributesClassName: silver  # expect: persistent-volume-gate (error)
---
# case: with its gate on, it stays
# component: kubernetes=1.34
# old
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.example.com, volumeHandle: one}
  volumeAttributesClassName: gold
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.example.com, volumeHandle: one}
  volumeAttributesClassName: gold
