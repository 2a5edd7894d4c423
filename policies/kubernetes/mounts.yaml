# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: How containers mount volumes, and use them as block devices.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [Container, KeptContainer]}
whereIncomplete: warn

let:
  # A StatefulSet gives each pod one volume for each claim template.
  claimTemplateNames: >-
    object.kind != 'StatefulSet' ? []
    : object.spec.?volumeClaimTemplates.orValue([]).map(c, c.?metadata.?name.orValue(''))

functions:
  volumesNamed:
    params: [pod, name]
    body: pod.?volumes.orValue([]).filter(v, v.?name.orValue('') == name)

rules:
  - id: mount-volume
    description: A mount or a device names one of the pod's volumes.
    match: {part: PodSpec}
    whereIncomplete: skip
    at: containers|initContainers.*.volumeMounts|volumeDevices.*.name
    let:
      names: root.?volumes.orValue([]).map(v, v.?name.orValue('')) + claimTemplateNames
    assert: self in byField(root.?volumes.orValue([]), 'name') || self in claimTemplateNames
    message: the pod has no volume named "${self}"
    help: >-
      ${nearest(self, names).optMap(name, 'Did you mean "' + name + '"?')
        .orValue('Add it to the volumes of the pod, or remove this entry.')}

  - id: mount-path-unique
    description: In one container, a path holds one mount or device.
    at: [volumeMounts.*.mountPath, volumeDevices.*.devicePath]
    unique: "self == '' || isMerged ? null : self"
    message: ${self} is already used by ${first}
    help: Use another path, or remove one of the two entries.

  - id: mount-sub-path
    description: A mount has at most one sub-path, which stays inside its volume.
    cases:
      - at: volumeMounts.*.subPath|subPathExpr
        assert: staysInside(self)
        message: ${key} "${self}" leaves the volume
        help: Use a relative path without "..".
      - at: volumeMounts.*.subPathExpr
        assert: self == '' || parent.?subPath.orValue('') == ''
        pointAt: key
        message: a mount cannot have both subPath and subPathExpr
        help: Remove one of them.

  - id: mount-propagation
    description: Only a privileged container can pass its mounts back to the node.
    whereIncomplete: skip
    at: volumeMounts.*.mountPropagation
    assert: self != 'Bidirectional' || root.?securityContext.?privileged.orValue(false)
    message: Bidirectional propagation needs a privileged container
    help: "Use HostToContainer, or set `privileged: true` in the container's securityContext."

  - id: mount-recursive-read-only
    description: A recursively read-only mount is read-only, and does not propagate.
    at: volumeMounts.*.recursiveReadOnly
    cases:
      - assert: self in ['Disabled', 'IfPossible', 'Enabled']
        message: '"${self}" is not a value of recursiveReadOnly'
        help: Use Disabled, IfPossible or Enabled.
      - when: self in ['IfPossible', 'Enabled']
        assert: parent.?readOnly.orValue(false) && parent.?mountPropagation.orValue('None') == 'None'
        message: recursiveReadOnly needs a mount that is read-only and has no propagation
        help: "Set `readOnly: true`, and remove mountPropagation."

  - id: device-volume
    description: A block device comes from a claim, and is not mounted as well.
    cases:
      - match: {part: [PodSpec, KeptPodSpec]}
        at: containers|initContainers.*.volumeDevices.*.name
        assert: >-
          self in claimTemplateNames
          || volumesNamed(root, self).all(v, (has(v.persistentVolumeClaim) || has(v.ephemeral)) && !has(v.image))
        message: the volume "${self}" is not a claim, so it cannot be a block device
        help: Use a persistentVolumeClaim or ephemeral volume, or mount it with volumeMounts.
      - at: volumeDevices.*.name
        assert: root.?volumeMounts.orValue([]).all(mount, mount.?name.orValue('') != self)
        message: the volume "${self}" is both mounted and used as a block device
        help: Remove it from volumeMounts or from volumeDevices.

  - id: device-unique
    description: A container uses a volume as one block device.
    at: volumeDevices.*.name
    unique: self
    message: the volume "${self}" is already a device at ${first}
    help: Remove one of the two entries.

  - id: device-path
    description: The path of a block device does not step back.
    at: volumeDevices.*.devicePath
    assert: "!hasBackstep(self)"
    message: the device path "${self}" holds ".."
    help: Write the path without "..".
