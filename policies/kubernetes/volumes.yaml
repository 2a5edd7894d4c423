# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The volumes of a pod, and the sources that Kubernetes itself provides.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [Volume, KeptVolume]}
whereIncomplete: warn

let:
  volumeSources: >-
    ['awsElasticBlockStore', 'azureDisk', 'azureFile', 'cephfs', 'cinder', 'configMap', 'csi',
     'downwardAPI', 'emptyDir', 'ephemeral', 'fc', 'flexVolume', 'flocker', 'gcePersistentDisk',
     'gitRepo', 'glusterfs', 'hostPath', 'image', 'iscsi', 'nfs', 'persistentVolumeClaim',
     'photonPersistentDisk', 'portworxVolume', 'projected', 'quobyte', 'rbd', 'scaleIO', 'secret',
     'storageos', 'vsphereVolume']

rules:
  - id: volume-name
    description: A volume's name is a DNS label.
    at: name
    assert: isLabel(self)
    message: '"${self}" is not a valid volume name'
    help: Use at most 63 lower-case letters, digits and dashes, with no dash at either end.

  - id: volume-name-unique
    description: The volumes of a pod have different names.
    match: {part: [PodSpec, KeptPodSpec]}
    at: volumes.*.name
    when: "!isMerged"
    unique: self
    message: the volume name "${self}" is already used by ${first}
    help: Rename or remove one of the volumes.

  - id: volume-source
    description: A volume has one source.
    when: size(self) > 2
    let:
      given: fieldsAmong(self, volumeSources)
      # Before 1.35 the server drops an image volume without looking at it.
      isDropped: has(self.image) && inRange(versions.kubernetes, '<1.35.0')
    assert: size(given) <= 1 || isDropped
    message: a volume has one source, but this one has ${given.join(' and ')}
    help: >-
      Give each source a volume of its own, or combine them in a projected volume.${'emptyDir' in given && oldObject != null
      ? ' A volume that had no source keeps the emptyDir that the cluster gave it: give the volume another name.' : ''}

  - id: volume-source-field
    description: A volume source says what it is made from.
    assert: needed in self && !(self[needed] in ['', null])
    field: ${needed}
    message: ${path} is required
    help: Set ${needed}.
    cases:
      - at: [configMap, projected.sources.*.configMap|secret]
        let: {needed: "'name'"}
      - at: secret
        let: {needed: "'secretName'"}
      - at: ephemeral
        let: {needed: "'volumeClaimTemplate'"}
      - at: [csi.nodePublishSecretRef, cinder|storageos.secretRef]
        let: {needed: "'name'"}
      - at: scaleIO|storageos
        let: {needed: "'volumeName'"}

  - id: volume-file-mode
    description: A file mode lies between 0 and octal 0777.
    assert: self >= 0 && self <= 511
    message: ${path} is ${self}, but a mode lies between 0 and 511 (octal 0777)
    help: Write an octal mode with its leading zero, as in 0644. In JSON, write it in decimal.
    cases:
      - at: configMap|secret|downwardAPI|projected.defaultMode
      - {match: {part: [VolumeFile, KeptVolumeFile]}, at: mode}

  - id: volume-file-path
    description: A file of a volume lies inside it.
    assert: staysInside(self) && !self.startsWith('..')
    message: the path "${self}" must be relative, and cannot hold or start with ".."
    help: Give the file's path from the top of the volume. The mount decides where that is.
    cases:
      - {match: {part: [VolumeFile, KeptVolumeFile]}, at: path}
      - {at: projected.sources.*.serviceAccountToken.path, requires: {kubernetes: ">=1.30.0-0"}}

  - id: downward-api-file
    description: A downward API file shows one field of the pod, or one resource of a container.
    cases:
      - at: [downwardAPI.items.*, projected.sources.*.downwardAPI.items.*]
        assert: has(self.fieldRef) != has(self.resourceFieldRef)
        message: ${path} needs exactly one of fieldRef and resourceFieldRef
        help: Give each value a file of its own.
      - match: {part: [VolumeFile, KeptVolumeFile]}
        at: resourceFieldRef
        assert: self.?containerName.orValue('') != ''
        field: containerName
        message: ${path} is required in a volume
        help: Name the container whose resource the file shows.

  - id: projected-source
    description: Each entry of a projected volume has one source.
    at: projected.sources.*
    let:
      given: fieldsAmong(self, ['configMap', 'secret', 'downwardAPI', 'serviceAccountToken'])
    assert: size(given) <= 1
    message: ${path} has both ${given.join(' and ')}
    help: Start each source with a dash of its own.

  - id: projected-path-unique
    description: The files of a projected volume have different paths.
    at: projected.sources.*.configMap|secret|downwardAPI.items.*.path
    unique: self
    message: the path "${self}" is already used by ${first}
    help: Give one of the files another path.

  - id: projected-token-lifetime
    description: A service account token lives between ten minutes and 2^32 seconds.
    at: projected.sources.*.serviceAccountToken.expirationSeconds
    assert: self >= 600 && self <= 4294967296
    message: ${path} is ${self}, but must lie between 600 and 4294967296
    help: Use at least 600, or remove the field to get one hour.

  - id: empty-dir-size
    description: The size limit of an emptyDir is not negative.
    at: emptyDir.sizeLimit
    assert: unitsOf(self) >= 0.0
    message: ${path} is ${self}, but cannot be negative
    help: Use a positive size, or remove the limit.

  - id: ephemeral-claim-metadata
    description: The claim of an ephemeral volume takes only labels and annotations.
    at: ephemeral.volumeClaimTemplate.metadata.*
    assert: key in ['labels', 'annotations']
    pointAt: key
    message: the claim template of an ephemeral volume cannot set ${key}
    help: Remove it. The claim is named after the pod and the volume.
    fix: [{remove: true}]
