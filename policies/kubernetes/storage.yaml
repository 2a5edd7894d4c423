# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: StorageClasses, and the objects that describe CSI drivers.
source: kubernetes/kubernetes, pkg/apis/storage/validation/validation.go
match: {apiVersion: storage.k8s.io/v1}

parts:
  LabelSelector:
    - {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, at: nodeTopology}

defaults:
  - match: {apiVersion: storage.k8s.io/v1, kind: StorageClass}
    values: {reclaimPolicy: Delete, volumeBindingMode: Immediate}
  - match: {apiVersion: storage.k8s.io/v1, kind: CSIDriver}
    at: spec
    values:
      attachRequired: true
      podInfoOnMount: false
      storageCapacity: false
      fsGroupPolicy: ReadWriteOnceWithFSType
      volumeLifecycleModes: [Persistent]
      requiresRepublish: false
      seLinuxMount: false

rules:
  - id: storage-driver-name
    description: A provisioner or driver has a well-formed name.
    message: '"${self}" is not valid as ${path}'
    help: Use the name that the driver documents, such as ebs.csi.aws.com.
    cases:
      - at: provisioner|driverName
        assert: isQualifiedName(self.lowerAscii())
      - at: [spec.attacher, spec.drivers.*.name]
        assert: isDriverName(self)

  - id: storage-parameters
    description: The parameters of a class are named and bounded.
    cases:
      - at: parameters
        assert: size(self) <= 512 && !('' in self)
        message: ${path} takes at most 512 entries, none with an empty key
        help: Remove what the driver does not read.
      - match: {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass}
        assert: has(self.parameters)
        field: parameters
        message: ${path} is required
        help: Give at least one parameter.

  - id: storage-class-topology
    description: The allowed topologies use valid label keys and repeat nothing.
    help: Remove the repetition.
    cases:
      - at: allowedTopologies.*.matchLabelExpressions.*.key
        assert: isQualifiedName(self)
        message: '"${self}" is not a valid label key'
        help: Use the key of a node label, such as topology.kubernetes.io/zone.
      - at: allowedTopologies.*.matchLabelExpressions
        assert: size(self.map(expression, expression.?key.orValue('')).distinct()) == size(self)
        message: ${path} has the same key twice
      - at: allowedTopologies.*.matchLabelExpressions.*.values
        assert: size(self.distinct()) == size(self)
        message: ${path} has the same value twice
      - at: allowedTopologies.*
        assert: has(self.matchLabelExpressions)
        field: matchLabelExpressions
        message: ${path} is required
        help: Fill the term in, or remove it.
      - at: allowedTopologies.*
        when: has(self.matchLabelExpressions)
        unique: >-
          self.matchLabelExpressions
          .map(expression, toJson([expression.?key.orValue('')] + expression.?values.orValue([]).sort()))
          .sort().join()
        message: this term is the same as ${first}

  - id: csi-driver-modes
    description: A CSIDriver's policies and modes are ones that the server knows.
    cases:
      - at: spec.fsGroupPolicy
        assert: self in ['ReadWriteOnceWithFSType', 'File', 'None']
        message: '"${self}" is not an fsGroupPolicy'
        help: Use ReadWriteOnceWithFSType, File or None.
      - at: spec.volumeLifecycleModes.*
        assert: self in ['Persistent', 'Ephemeral']
        message: '"${self}" is not a volume lifecycle mode'
        help: Use Persistent or Ephemeral.

  - id: csi-driver-tokens
    description: A CSIDriver asks for one token for each audience, valid for ten minutes or more.
    cases:
      - at: spec.tokenRequests.*
        unique: self.?audience.orValue('')
        field: audience
        message: this audience already has a token at ${first}
        help: Remove one of the requests.
      - at: spec.tokenRequests.*.expirationSeconds
        assert: self >= 600 && self <= 4294967296
        message: ${path} is ${self}, but must be from 600 to 4294967296
        help: Choose a value in that range.

  - id: csi-node-drivers
    description: A CSINode lists each driver once, with a short id and valid topology keys.
    help: Leave CSINodes to the kubelet, or copy what the driver reports.
    cases:
      - at: spec.drivers.*.name
        unique: self
        message: the driver ${self} is already listed at ${first}
      - at: spec.drivers.*.nodeID
        assert: size(self) <= 256
        message: ${path} has more than 256 characters
      - at: spec.drivers.*.allocatable.count
        assert: self >= 0
        message: ${path} cannot be negative
      - at: spec.drivers.*.topologyKeys.*
        assert: isQualifiedName(self) && parent.topologyKeys.indexOf(self) == key
        message: '"${self}" is repeated, or is not a valid label key'

  - id: csi-storage-capacity
    description: A CSIStorageCapacity gives room for a validly named class.
    cases:
      - at: storageClassName
        assert: isSubdomain(self)
        message: '"${self}" cannot be the name of a StorageClass'
        help: Use lower-case letters, digits, "-" and ".".
      - at: capacity
        assert: sign(quantity(self)) >= 0
        message: ${path} cannot be negative
        help: Use 0 for no room.

  - id: volume-attachment
    description: A VolumeAttachment joins one volume to one node.
    help: Name the node, and the PersistentVolume in source.persistentVolumeName.
    cases:
      - at: spec.source
        assert: has(self.persistentVolumeName) != has(self.inlineVolumeSpec)
        message: ${path} needs exactly one of persistentVolumeName and inlineVolumeSpec
      - at: [spec.nodeName, spec.source.persistentVolumeName]
        assert: isSubdomain(self)
        message: '"${self}" is not valid as ${path}'
      - at: spec.source.inlineVolumeSpec
        assert: has(self.csi) && has(self.accessModes) && !has(self.capacity) && !has(self.claimRef)
        message: ${path} needs csi and accessModes, and takes neither capacity nor claimRef

  - id: storage-immutable
    description: What volumes were made or attached with cannot change afterwards.
    operation: update
    assert: self[?item] == oldSelf[?item]
    field: ${item}
    message: ${path} of a ${object.kind} cannot change
    help: Create a ${object.kind} under another name, or delete this one first.
    cases:
      - match: {apiVersion: storage.k8s.io/v1, kind: StorageClass}
        each: "['provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode']"
      - match: {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass}
        each: "['driverName', 'parameters']"
      - match: {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity}
        each: "['storageClassName', 'nodeTopology']"
      - match: {apiVersion: storage.k8s.io/v1, kind: CSIDriver}
        at: spec
        each: "['attachRequired', 'volumeLifecycleModes']"
      - match: {apiVersion: storage.k8s.io/v1, kind: CSIDriver}
        requires: {kubernetes: "<1.30.0-0"}
        at: spec
        each: "['podInfoOnMount', 'fsGroupPolicy']"
      - match: {apiVersion: storage.k8s.io/v1, kind: CSINode}
        at: spec.drivers.*
        each: "['nodeID', 'topologyKeys', 'allocatable']"
      - match: {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment}
        at: spec
        each: "['attacher', 'nodeName', 'source']"
