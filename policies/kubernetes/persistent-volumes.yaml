# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: PersistentVolumes. The sources that they share with pods' volumes have their rules there.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {apiVersion: v1, kind: PersistentVolume}

parts:
  VolumeSource:
    - {apiVersion: v1, kind: PersistentVolume, at: spec}
  NodeSelectorTerm:
    - {apiVersion: v1, kind: PersistentVolume, at: spec.nodeAffinity.required.nodeSelectorTerms.*}

functions:
  persistentSources:
    params: [spec]
    body: >-
      [
        'awsElasticBlockStore', 'azureDisk', 'azureFile', 'cephfs', 'cinder', 'csi', 'fc', 'flexVolume', 'flocker',
        'gcePersistentDisk', 'glusterfs', 'hostPath', 'iscsi', 'local', 'nfs', 'photonPersistentDisk',
        'portworxVolume', 'quobyte', 'rbd', 'scaleIO', 'storageos', 'vsphereVolume'
      ].filter(source, source in spec)

defaults:
  - at: spec
    values: {persistentVolumeReclaimPolicy: Retain, volumeMode: Filesystem}
  - {unlessGate: VolumeAttributesClass, requires: {kubernetes: ">=1.31.0-0"}, at: spec, remove: [volumeAttributesClassName]}

rules:
  - id: persistent-volume-source
    description: A PersistentVolume has exactly one source.
    at: spec
    let:
      sources: persistentSources(self)
      # The server overlooks a flexVolume beside one of these.
      checkedBeforeFlex: >-
        ['hostPath', 'gcePersistentDisk', 'awsElasticBlockStore', 'glusterfs', 'flocker', 'nfs',
         'rbd', 'quobyte', 'cephfs', 'iscsi', 'cinder', 'fc']
    assert: >-
      size(sources) == 1
      || size(sources) == 2 && 'flexVolume' in sources && sets.intersects(sources, checkedBeforeFlex)
    message: >-
      ${path} needs exactly one source, but has ${size(sources) == 0 ? 'none' : sources.join(' and ')}
    help: Give one of csi, nfs, local, hostPath and so on.

  - id: persistent-volume-access-modes
    description: A PersistentVolume says how it can be mounted, and ReadWriteOncePod stands alone.
    at: spec
    field: accessModes
    cases:
      - assert: has(self.accessModes)
        message: ${path} is required
        help: List ReadWriteOnce, ReadOnlyMany, ReadWriteMany or ReadWriteOncePod.
      - when: has(self.accessModes) && 'ReadWriteOncePod' in self.accessModes
        assert: self.accessModes.all(mode, mode == 'ReadWriteOncePod')
        message: ReadWriteOncePod cannot be combined with another access mode
        help: Keep either it or the others.

  - id: persistent-volume-capacity
    description: A PersistentVolume's capacity is some storage, and nothing else.
    help: "Write capacity as {storage: 10Gi}."
    cases:
      - at: spec
        assert: has(self.capacity)
        field: capacity
        message: ${path} is required
      - at: spec.capacity.*
        assert: key == 'storage'
        pointAt: key
        message: the only capacity of a volume is storage, not ${key}
      - at: spec.capacity[storage]
        assert: sign(quantity(self)) > 0
        message: ${path} must be above zero

  - id: persistent-volume-class
    description: A PersistentVolume refers to classes by valid names, and only a CSI volume has an attributes class.
    cases:
      - at: spec.storageClassName|volumeAttributesClassName
        assert: isSubdomain(self) || key != 'storageClassName' && inRange(versions.kubernetes, '<1.31.0-0')
        message: '"${self}" cannot be the name of a class'
        help: Use lower-case letters, digits, "-" and ".".
      - at: spec.volumeAttributesClassName
        requires: {kubernetes: ">=1.31.0-0"}
        assert: has(parent.csi)
        message: ${path} needs a csi source
        help: Remove it.

  - id: persistent-volume-gate
    description: Without its feature gate, the server drops a volume's attributes class, or before 1.31 refuses a change to it.
    at: spec
    field: volumeAttributesClassName
    pointAt: key
    help: "Do without it, or say that the gate is on: --feature-gate VolumeAttributesClass=true"
    cases:
      - severity: warning
        assert: "!('volumeAttributesClassName' in removed)"
        message: ${path} is dropped without the feature gate VolumeAttributesClass, which is on from Kubernetes 1.34
      - operation: update
        unlessGate: VolumeAttributesClass
        assert: self.?volumeAttributesClassName == oldSelf.?volumeAttributesClassName
        message: ${path} cannot change without the feature gate VolumeAttributesClass

  - id: persistent-volume-node-affinity
    description: A node affinity has required terms, and a local volume has an affinity.
    at: spec
    when: has(self.local) || has(self.nodeAffinity)
    assert: has(self.nodeAffinity) && has(self.nodeAffinity.required)
    field: nodeAffinity.required
    message: ${path} must say which nodes can reach the volume
    help: Add nodeSelectorTerms, usually on the label kubernetes.io/hostname.

  - id: persistent-volume-path
    description: A volume on a node neither leaves its folder nor wipes the node.
    cases:
      - at: spec.local.path
        assert: "!hasBackstep(self)"
        message: ${path} cannot contain ".."
        help: Give the direct path.
      - at: spec.persistentVolumeReclaimPolicy
        when: self == 'Recycle'
        assert: "!parent.?hostPath.?path.orValue('').matches('^(/+[.]?)+$')"
        message: the root folder of a node cannot be recycled
        help: Use the policy Retain, or another path.

  - id: persistent-volume-driver
    description: A volume names its CSI driver, or its place in the storage system.
    cases:
      - at: spec.csi.driver
        assert: isDriverName(self)
        message: '"${self}" cannot be the name of a CSI driver'
        help: Use at most 63 letters, digits, "-" and ".", as in ebs.csi.aws.com.
      - at: spec.scaleIO|storageos
        assert: has(self.volumeName)
        field: volumeName
        message: ${path} is required
        help: Give the name that the volume has in the storage system.

  - id: persistent-volume-reference
    description: A PersistentVolume is in no namespace, so it refers to a Secret by name and namespace.
    help: Give the name and the namespace, in lower-case letters, digits and "-".
    cases:
      - at:
          - spec.csi.controllerPublishSecretRef|controllerExpandSecretRef|nodePublishSecretRef|nodeExpandSecretRef
          - spec.cinder|storageos.secretRef
        each: "['name', 'namespace']"
        assert: item in self
        field: ${item}
        message: ${path} is required
      - at: spec.csi.controllerPublishSecretRef|controllerExpandSecretRef|nodePublishSecretRef|nodeExpandSecretRef.name
        assert: isSubdomain(self)
        message: '"${self}" cannot be the name of a Secret'
      - at:
          - spec.csi.controllerPublishSecretRef|controllerExpandSecretRef|nodePublishSecretRef|nodeExpandSecretRef.namespace
          - spec.glusterfs.endpointsNamespace
        assert: isLabel(self)
        message: '"${self}" cannot be a namespace'
      - at: spec.iscsi.secretRef
        assert: has(self.name)
        field: name
        message: ${path} is required
      - at: spec.azureFile.secretNamespace
        assert: self != ''
        message: ${path} cannot be empty

  - id: persistent-volume-immutable
    description: A PersistentVolume keeps its source, its mode and its node affinity.
    operation: update
    at: spec
    message: ${path} cannot change once the volume exists
    help: Create a PersistentVolume under another name. With the policy Retain, the data outlives this one.
    cases:
      - let:
          gainsExpandSecret: has(self.csi) && has(oldSelf.csi) && !has(oldSelf.csi.controllerExpandSecretRef)
        each: (persistentSources(self) + persistentSources(oldSelf)).distinct() + ['volumeMode']
        assert: >-
          item == 'csi' && gainsExpandSecret ? without(self.csi, ['controllerExpandSecretRef']) == oldSelf.csi
          : self[?item] == oldSelf[?item]
        field: ${item}
      - when: has(oldSelf.nodeAffinity)
        let:
          # A deprecated label may give way to the one that replaced it.
          renamed: >-
            toJson(oldSelf.nodeAffinity).contains('beta.kubernetes.io/') && has(self.nodeAffinity)
        assert: renamed || self.?nodeAffinity == oldSelf.?nodeAffinity
        field: nodeAffinity
      - when: has(oldSelf.volumeAttributesClassName)
        requires: {kubernetes: ">=1.31.0-0"}
        assert: has(self.volumeAttributesClassName)
        field: volumeAttributesClassName
        message: ${path} cannot be removed
        help: Keep it, or name another class.
