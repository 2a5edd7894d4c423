# case: a valid claim
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOncePod]
  resources: {requests: {storage: 10Gi}}
  storageClassName: fast
  volumeAttributesClassName: gold
  volumeMode: Block
  selector: {matchLabels: {tier: fast}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
  dataSourceRef: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
---
# case: a clone without a class
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  resources: {requests: {storage: 1}}
  storageClassName: ""
  dataSourceRef: {kind: PersistentVolumeClaim, name: original}
---
# case: an empty claim
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {}  # expect: claim-access-modes, claim-size
---
# case: a bad claim
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOncePod, ReadWriteOnce]  # expect: claim-access-modes
  resources: {requests: {storage: 0}}  # expect: claim-size
  storageClassName: Fast_SSD  # expect: claim-class-name
  dataSourceRef: {kind: VolumeSnapshot, name: nightly}  # expect: claim-data-source
---
# case: a source's group with a version
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {apiGroup: snapshot.storage.k8s.io/v1, kind: VolumeSnapshot, name: nightly}  # expect: claim-data-source
---
# case: two sources
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: one}
  dataSourceRef: {kind: PersistentVolumeClaim, name: other}  # expect: claim-data-source
---
# case: sources that the server drops
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: VolumeSnapshot, name: nightly}  # expect: claim-data-source-ignored (warning)
  dataSourceRef: {kind: PersistentVolumeClaim, name: original, namespace: prod}  # expect: claim-data-source-ignored
---
# case: a template's source is not dropped
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: web, image: nginx}]
  volumes:
    - name: scratch
      ephemeral:
        volumeClaimTemplate:
          spec:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 1Gi}}
            dataSource: {kind: VolumeSnapshot, name: nightly}  # expect: claim-data-source
            dataSourceRef: {kind: PersistentVolumeClaim, name: original, namespace: prod}  # expect: claim-data-source
---
# case: a bound claim of an expandable class grows
# given
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
allowVolumeExpansion: true
---
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 10Gi}}}
status: {phase: Bound, capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  volumeAttributesClassName: gold
  resources: {requests: {storage: 20Gi}}
---
# case: its class does not allow it
# given
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
---
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 10Gi}}}
status: {phase: Bound, capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  resources: {requests: {storage: 20Gi}}  # expect: claim-expansion (error)
---
# case: neither its class nor its state is known
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  volumeAttributesClassName: gold  # expect: claim-immutable (warning)
  resources: {requests: {storage: 20Gi}}  # expect: claim-expansion (warning)
---
# case: it is not bound
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
status: {phase: Pending}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  volumeAttributesClassName: gold  # expect: claim-immutable
  resources: {requests: {storage: 20Gi}}  # expect: claim-expansion (error)
---
# case: a volume and a class are set, and the size is respelt
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], volumeName: pv-1, storageClassName: fast, resources: {requests: {storage: 1073741824}}}  # expect: claim-immutable (warning), claim-immutable (warning)
---
# case: everything else changes
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  annotations: {volume.beta.kubernetes.io/storage-class: slow}  # expect: claim-immutable
spec:
  accessModes: [ReadWriteMany]  # expect: claim-immutable
  selector: {}  # expect: claim-immutable
  storageClassName: slow  # expect: claim-immutable
  dataSource: {kind: PersistentVolumeClaim, name: original}  # expect: claim-immutable
  resources:
    limits: {storage: 20Gi}  # expect: claim-immutable
    requests: {storage: 5Gi}  # expect: claim-shrink
---
# case: a failed expansion is scaled back
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 100Gi}}}
status: {phase: Bound, capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
# case: an attributes class in effect is removed
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], volumeAttributesClassName: gold, resources: {requests: {storage: 10Gi}}}
status: {phase: Bound, currentVolumeAttributesClassName: gold}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}  # expect: claim-immutable
---
# case: a dropped source is not validated
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {name: nightly}  # expect: claim-data-source-ignored (warning)
---
# case: before 1.32 a failed expansion cannot be taken back
# component: kubernetes=1.31
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 9Gi}}}
status: {phase: Bound, capacity: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}  # expect: claim-shrink
