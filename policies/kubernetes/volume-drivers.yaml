# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Volumes that a node, a storage system or a driver provides.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [VolumeSource, KeptVolume]}
whereIncomplete: warn

rules:
  - id: csi-volume-driver
    description: A CSI driver's name is a short DNS name, in any case.
    match: {part: [Volume, KeptVolume]}
    at: csi.driver
    assert: size(self) <= 63 && isSubdomain(self.lowerAscii())
    message: '"${self}" is not a valid CSI driver name'
    help: Use at most 63 letters, digits, dashes and dots, as in secrets-store.csi.k8s.io.

  - id: csi-volume-secret
    description: A CSI volume's secret has a name that a Secret could have.
    match: {part: [Volume, KeptVolume]}
    at: csi.nodePublishSecretRef.name
    assert: self == '' || isSubdomain(self)
    message: '"${self}" cannot name a Secret'
    help: Give the Secret's name, in lower-case letters, digits, dashes and dots.

  - id: host-path
    description: A path on the node does not step back.
    at: hostPath.path
    assert: "!hasBackstep(self)"
    message: the host path "${self}" holds ".."
    help: Write the path without "..".

  - id: nfs-volume-path
    description: An NFS export is an absolute path.
    at: nfs.path
    assert: self.startsWith('/')
    message: the NFS path "${self}" is not absolute
    help: Start it with a slash.

  - id: git-volume-directory
    description: A repository is checked out inside its volume.
    at: gitRepo.directory
    assert: staysInside(self)
    message: the directory "${self}" leaves the volume
    help: Use a relative path without "..".

  - id: disk-volume-number
    description: A partition or logical unit number fits in one byte.
    assert: self >= 0 && self <= 255
    message: ${path} is ${self}, but must lie between 0 and 255
    help: Use the number that the disk has.
    cases:
      - at: [awsElasticBlockStore|gcePersistentDisk.partition, iscsi.lun]
      - {at: fc.lun, when: has(parent.targetWWNs)}

  - id: iscsi-volume
    description: An iSCSI volume has well-formed names, and a secret for CHAP.
    cases:
      - at: iscsi.iqn|initiatorName
        assert: >-
          self.startsWith('iqn') && self.matches(r'iqn\.\d{4}-\d{2}\.[-.A-Za-z0-9]+:[^,;*&$|\s]+$')
          || self.matches('^eui.[A-Za-z0-9]{16}$')
          || self.matches('^naa.[A-Za-z0-9]{32}$')
        message: '"${self}" is not an iSCSI name'
        help: Write iqn.YYYY-MM.DOMAIN:NAME, eui. with 16 digits, or naa. with 32.
      - at: iscsi
        when: self.?chapAuthDiscovery.orValue(false) || self.?chapAuthSession.orValue(false)
        assert: has(self.secretRef)
        field: secretRef
        message: CHAP authentication needs a secretRef
        help: Name the Secret that holds the CHAP credentials.
      - at: iscsi.targetPortal
        when: has(parent.initiatorName)
        assert: size(root.?name.or(object.metadata.?name).orValue('')) + size(self) < 64
        message: with an initiatorName, the volume's name and the portal may have 63 characters in all
        help: Shorten the volume's name.

  - id: fibre-channel-volume
    description: A Fibre Channel volume is found by target and unit number, or by identifier.
    at: fc
    cases:
      - assert: has(self.targetWWNs) != has(self.wwids)
        message: ${path} needs exactly one of targetWWNs and wwids
        help: Give targetWWNs with a lun, or wwids.
      - when: has(self.targetWWNs)
        assert: has(self.lun)
        field: lun
        message: targetWWNs needs a lun
        help: Add the logical unit number.

  - id: azure-disk-uri
    description: The form of an Azure disk's URI follows its kind.
    at: azureDisk.diskURI
    let:
      prefix: "parent.?kind.orValue('Shared') == 'Managed' ? '/subscriptions/' : 'https://'"
    assert: self.startsWith(prefix)
    message: the URI of a ${parent.?kind.orValue('Shared')} disk starts with ${prefix}
    help: "Use `kind: Managed` with a resource id, and the other kinds with a blob's URL."

  - id: flex-volume-option
    description: Options under kubernetes.io and k8s.io are reserved.
    at: flexVolume.options.*
    assert: "!key.split('/')[0].lowerAscii().matches(r'(^|\\.)(kubernetes|k8s)\\.io$')"
    pointAt: key
    message: the option "${key}" is reserved for Kubernetes
    help: Use the driver's own prefix.

  - id: flocker-volume
    description: A Flocker volume names one dataset.
    cases:
      - at: flocker
        assert: has(self.datasetName) != has(self.datasetUUID)
        message: ${path} needs exactly one of datasetName and datasetUUID
        help: Give one of them.
      - at: flocker.datasetName
        assert: "!self.contains('/')"
        message: the dataset name "${self}" holds a slash
        help: Give the name without a path.

  - id: quobyte-volume
    description: A Quobyte volume gives its registries with their ports, and a short tenant.
    cases:
      - at: quobyte.registry
        assert: self.split(',').all(address, address.matches(r'^(\[[^\[\]]*\]|[^:\[\]]*):[^:\[\]]*$'))
        message: '"${self}" is not a list of HOST:PORT'
        help: Give each registry as HOST:PORT, with commas between them.
      - at: quobyte.tenant
        assert: size(self) <= 64
        message: a tenant has at most 64 characters
        help: Give the tenant's UUID.

  - id: storageos-volume
    description: The name and namespace of a StorageOS volume are DNS labels.
    at: storageos.volumeName|volumeNamespace
    assert: self == '' || isLabel(self)
    message: '"${self}" is not a valid ${key}'
    help: Use at most 63 lower-case letters, digits and dashes, with no dash at either end.
