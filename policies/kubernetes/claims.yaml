# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: PersistentVolumeClaims, and the claim templates of StatefulSets and ephemeral volumes.
source: kubernetes/kubernetes, pkg/apis/core/validation and plugin/pkg/admission/storage/persistentvolume/resize
match: {part: PersistentVolumeClaimSpec}
whereIncomplete: warn

parts:
  PersistentVolumeClaimSpec:
    - {apiVersion: v1, kind: PersistentVolumeClaim, at: spec}
  LabelSelector:
    - {part: PersistentVolumeClaimSpec, at: selector}

functions:
  requestedStorage:
    params: [spec]
    body: >-
      cel.bind(text, string(spec.?resources.?requests.?storage.orValue('0')), quantity(isQuantity(text) ? text : '0'))
  # A claim, unlike a template, silently loses a source that the server does not support.
  keepsDataSourceRef:
    params: [spec]
    body: >-
      has(spec.dataSourceRef)
      && (object.kind != 'PersistentVolumeClaim' || spec.dataSourceRef.?namespace.orValue('') == '')
  keepsDataSource:
    params: [spec]
    body: >-
      has(spec.dataSource) && (
        object.kind != 'PersistentVolumeClaim' || keepsDataSourceRef(spec)
        || [spec.dataSource.?apiGroup.orValue(''), spec.dataSource.?kind.orValue('')]
          in [['', 'PersistentVolumeClaim'], ['snapshot.storage.k8s.io', 'VolumeSnapshot']])
  isSoundSource:
    params: [source]
    body: >-
      has(source.name) && has(source.kind)
      && (source.?apiGroup.orValue('') == '' ? source.kind == 'PersistentVolumeClaim' : isSubdomain(source.apiGroup))

let:
  # Empty where the old object is a manifest, which does not tell whether the claim is bound.
  oldClaimPhase: oldObject.?status.?phase.orValue('')
  oldClaimClass: >-
    oldObject.metadata.?annotations[?'volume.beta.kubernetes.io/storage-class'].or(oldObject.spec.?storageClassName)
  hadDataSource: oldObject != null && (has(oldObject.spec.dataSource) || has(oldObject.spec.dataSourceRef))
  claimGrows: requestedStorage(object.spec).isGreaterThan(requestedStorage(oldObject.spec))

defaults:
  - values: {volumeMode: Filesystem}
  - match: {apiVersion: v1, kind: PersistentVolumeClaim}
    at: spec
    when: "!keepsDataSource(self) && !hadDataSource"
    remove: [dataSource]
  - match: {apiVersion: v1, kind: PersistentVolumeClaim}
    at: spec
    when: "!keepsDataSourceRef(self) && !hadDataSource"
    remove: [dataSourceRef]
  # Each source field is copied to the other. A faulty one is not, so that it is reported once.
  - match: {apiVersion: v1, kind: PersistentVolumeClaim}
    at: spec
    when: keepsDataSource(self) && isSoundSource(self.dataSource)
    field: dataSourceRef
    value: self.dataSource
  - match: {apiVersion: v1, kind: PersistentVolumeClaim}
    at: spec
    when: keepsDataSourceRef(self) && isSoundSource(self.dataSourceRef)
    field: dataSource
    value: without(self.dataSourceRef, ['namespace'])

rules:
  - id: claim-access-modes
    description: A claim says how it is mounted, and ReadWriteOncePod stands alone.
    field: accessModes
    cases:
      - assert: has(self.accessModes)
        message: ${path} is required
        help: List ReadWriteOnce, ReadOnlyMany, ReadWriteMany or ReadWriteOncePod.
      - when: has(self.accessModes) && 'ReadWriteOncePod' in self.accessModes
        assert: self.accessModes.all(mode, mode == 'ReadWriteOncePod')
        message: ReadWriteOncePod cannot be combined with another access mode
        help: Keep either it or the others.

  - id: claim-size
    description: A claim asks for some storage.
    assert: sign(requestedStorage(self)) > 0
    field: resources.requests[storage]
    message: ${path} must be a quantity above zero
    help: Give a size such as 10Gi.

  - id: claim-class-name
    description: A claim refers to classes by valid names.
    at: storageClassName|volumeAttributesClassName
    assert: self == '' || isSubdomain(self)
    message: '"${self}" cannot be the name of a class'
    help: Use lower-case letters, digits, "-" and ".".

  - id: claim-data-source
    description: A claim is filled from one source, which is a claim or an object of a named API group.
    let:
      isJudged: "key == 'dataSource' ? keepsDataSource(root) : keepsDataSourceRef(root)"
      group: self.?apiGroup.orValue('')
    cases:
      - at: dataSource|dataSourceRef
        when: isJudged && group == ''
        assert: self.kind == 'PersistentVolumeClaim'
        field: kind
        message: a ${self.kind} needs its apiGroup to be a source
        help: Add apiGroup, such as snapshot.storage.k8s.io for a VolumeSnapshot.
      - at: dataSource|dataSourceRef
        when: isJudged && group != ''
        assert: isSubdomain(group)
        field: apiGroup
        message: '"${group}" is not an API group'
        help: Give the group alone, without a version.
      - at: dataSourceRef.namespace
        when: keepsDataSourceRef(root) && self != ''
        assert: isLabel(self) && !has(root.dataSource)
        message: ${path} must name a namespace, and excludes dataSource
        help: Correct the namespace, and keep only dataSourceRef.
      - at: dataSourceRef
        when: has(root.dataSource) && self.?namespace.orValue('') == ''
        assert: without(self, ['namespace']) == root.dataSource
        message: dataSourceRef and dataSource name different sources
        help: Keep only one of them.

  - id: claim-data-source-ignored
    description: The server drops a source that it does not support, and the volume starts empty.
    severity: warning
    match: {apiVersion: v1, kind: PersistentVolumeClaim}
    at: spec
    message: the server ignores this source, so the volume will be empty
    cases:
      - assert: "!('dataSource' in removed)"
        field: dataSource
        help: Use dataSourceRef for anything but a claim or a VolumeSnapshot of snapshot.storage.k8s.io.
      - assert: "!('dataSourceRef' in removed)"
        field: dataSourceRef.namespace
        help: Remove namespace, unless the cluster has the feature gate CrossNamespaceVolumeDataSource.

  - id: claim-immutable
    description: Of a claim's spec, only the size and the attributes class may change, once it is bound.
    match: {apiVersion: v1, kind: PersistentVolumeClaim}
    operation: update
    message: ${path} cannot change once the claim exists
    help: Restore it, or create a claim under another name and copy the data.
    cases:
      - at: spec
        let:
          mayBeSet: >-
            (has(oldSelf.volumeName) ? [] : ['volumeName'])
            + (!has(oldSelf.storageClassName) && (!oldClaimClass.hasValue() || oldClaimClass == self.?storageClassName)
              ? ['storageClassName'] : [])
          judgedElsewhere: >-
            ['resources', 'volumeAttributesClassName'] + (same(self.?dataSource, oldSelf.?dataSource) ? [] : ['dataSourceRef'])
        each: >-
          (changedFields(self, oldSelf) + (has(self.selector) == has(oldSelf.selector) ? [] : ['selector'])).distinct()
        assert: item in mayBeSet + judgedElsewhere
        field: ${item}
      # The cluster fills these in, and the old manifest does not tell with what.
      - at: spec
        severity: warning
        when: oldClaimPhase == ''
        each: "['volumeName'] + (oldClaimClass.hasValue() ? [] : ['storageClassName'])"
        assert: item in oldSelf || !(item in self)
        field: ${item}
        message: this update is refused if the cluster has given the claim another ${item}
        help: Give the stored object, with its status, to --old to have this checked.
      - at: spec.resources
        each: "['limits', 'requests']"
        let:
          sized: "{'limits': [], 'requests': ['storage']}"
        assert: without(self[?item].orValue({}), sized[item]) == without(oldSelf[?item].orValue({}), sized[item])
        field: ${item}
      - at: metadata
        let:
          annotation: "'volume.beta.kubernetes.io/storage-class'"
          movedToSpec: "!has(oldObject.spec.storageClassName) && object.spec.?storageClassName == oldClaimClass"
        assert: >-
          self.?annotations[?annotation].orValue(movedToSpec ? oldSelf.?annotations[?annotation].orValue('') : '')
          == oldSelf.?annotations[?annotation].orValue('')
        field: annotations[${annotation}]
      - at: spec
        when: "!(oldClaimPhase in ['', 'Bound'])"
        assert: self.?volumeAttributesClassName == oldSelf.?volumeAttributesClassName
        field: volumeAttributesClassName
        message: ${path} cannot change while the claim is ${oldClaimPhase}
      - at: spec
        severity: warning
        when: oldClaimPhase == ''
        assert: self.?volumeAttributesClassName == oldSelf.?volumeAttributesClassName
        field: volumeAttributesClassName
        message: ${path} can change only if the claim is bound
        help: Give the stored object, with its status, to --old to have this checked.
      - at: spec
        when: oldObject.?status.?currentVolumeAttributesClassName.hasValue() && has(oldSelf.volumeAttributesClassName)
        assert: self.?volumeAttributesClassName.orValue('') != ''
        field: volumeAttributesClassName
        message: ${path} cannot be removed once it is in effect

  - id: claim-shrink
    description: A volume cannot shrink. A request can only be lowered towards its capacity, after a failed expansion.
    match: {apiVersion: v1, kind: PersistentVolumeClaim}
    operation: update
    at: spec.resources.requests[storage]
    when: sign(requestedStorage(object.spec)) > 0
    let:
      capacity: oldObject.?status.?capacity.?storage.orValue(oldSelf)
      shrinks: quantity(self).isLessThan(quantity(oldSelf))
      staysAboveCapacity: quantity(self).isGreaterThan(quantity(capacity))
    cases:
      - assert: "!shrinks || staysAboveCapacity"
      - unlessGate: RecoverVolumeExpansionFailure
        assert: "!shrinks || !staysAboveCapacity"
    message: the claim cannot shrink from ${oldSelf} to ${self}
    help: Restore the size, or create a smaller claim and copy the data.

  - id: claim-expansion
    description: Only a bound claim whose StorageClass allows expansion can grow.
    match: {apiVersion: v1, kind: PersistentVolumeClaim}
    operation: update
    at: spec.resources.requests[storage]
    let:
      mayBeBound: oldClaimPhase in ['', 'Bound']
      # A manifest without a class was given the cluster's default one.
      hasNoClass: "oldClaimClass.hasValue() ? oldClaimClass.value() == '' : oldClaimPhase != ''"
      storageClass: oldClaimClass.optFlatMap(name, lookup('storage.k8s.io', 'StorageClass', '', name))
    help: Set allowVolumeExpansion on the StorageClass first, or create a larger claim and copy the data.
    cases:
      - when: claimGrows
        assert: mayBeBound
        message: the claim cannot grow while it is ${oldClaimPhase}
        help: Delete the claim and create it again with the new size.
      - when: claimGrows && mayBeBound
        assert: "!hasNoClass && storageClass.optMap(found, found.?allowVolumeExpansion.orValue(false)).orValue(true)"
        message: the claim cannot grow, as it has no StorageClass that allows expansion
      - when: claimGrows && mayBeBound && !hasNoClass
        severity: warning
        assert: storageClass.hasValue()
        message: the claim can grow only if it is bound and its StorageClass allows expansion
        help: Give the StorageClass with --policy to have this checked.
