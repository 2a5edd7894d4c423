# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: nodewright
description: The move from skyhook.nvidia.com Skyhook to nodewright.nvidia.com NodeWright, in operator v0.18.0.
source: NVIDIA/nodewright, docs/getting-started/migration.md and operator/api/v1alpha1/legacy_readonly_webhook.go
match: {apiVersion: skyhook.nvidia.com/*, kind: [Skyhook, DeploymentPolicy]}

let:
  newKind: "object.kind == 'Skyhook' ? 'NodeWright' : object.kind"
  successor: >-
    lookup('nodewright.nvidia.com', newKind, '', nameOf(object))
      .optFlatMap(found, isDeployedWith(found) ? optional.of(found) : optional.none())

# The webhook compares specs as Go values, after writing the stored one back in Go's spelling.
functions:
  withoutBlanks:
    params: [fields]
    body: fields.transformMap(name, value, value != '', value)
  withDurations:
    params: [fields, names]
    body: "fields.transformMap(name, value, name in names && isDuration(value) ? duration(value) : value)"
  meaningOfPackage:
    params: [name, entry]
    body: >-
      merge(withDurations(withoutBlanks(entry), ['gracefulShutdown', 'stageTimeout']), {
        'name': entry.?name.orValue('') == '' ? name : entry.name,
        'env': entry.?env.orValue([]).map(variable, withoutBlanks(variable)),
        'resources': amountsOf(entry.?resources.orValue({}))
      })
  meaningOf:
    params: [spec]
    body: >-
      merge(withoutBlanks(spec), {
        'packages': spec.?packages.orValue({}).transformMap(name, entry, meaningOfPackage(name, entry)),
        'drainConfig': withDurations(spec.?drainConfig.orValue({}), ['timeout', 'gracePeriod']),
        'additionalTolerations': spec.?additionalTolerations.orValue([]).map(t, withoutBlanks(t))
      })

rules:
  - id: legacy-api
    description: The skyhook.nvidia.com group is deprecated, and will be removed.
    severity: warning
    match: {apiVersion: [skyhook.nvidia.com/*, nodewright.nvidia.com/v1alpha1], kind: [Skyhook, DeploymentPolicy]}
    at: apiVersion
    assert: "!self.startsWith('skyhook.nvidia.com/')"
    message: ${self} ${object.kind} is deprecated; from operator v0.18.0 it is nodewright.nvidia.com/v1alpha1 ${newKind}
    help: >-
      With operator v0.18.0 or later, change ${object.kind == 'Skyhook' ? 'apiVersion and kind' : 'apiVersion'} only.
      Keep the name, and leave skyhook.nvidia.com/ keys in selectors as they are: those are your own labels.
    cases:
      # No repair is offered that the operator may not understand, or that would make a duplicate.
      - when: "!postRename"
      - when: successor.hasValue() && !isGiven(successor.value())
        help: Delete it, as the files hold its successor already.
      - when: postRename && successor.optMap(s, isGiven(s)).orValue(true)
        fix:
          - {field: $.apiVersion, value: "'nodewright.nvidia.com/v1alpha1'"}
          - {field: $.kind, value: newKind}
          # Or else a paused rollout would resume.
          - {field: "$.metadata.annotations[skyhook.nvidia.com/pause]", rename: nodewright.nvidia.com/pause}
          - {field: "$.metadata.annotations[skyhook.nvidia.com/disable]", rename: nodewright.nvidia.com/disable}

  - id: half-renamed
    description: The group and the kind were renamed together.
    cases:
      - match: {apiVersion: [skyhook.nvidia.com/*, nodewright.nvidia.com/v1alpha1], kind: NodeWright}
        at: apiVersion
        assert: self.startsWith('nodewright.nvidia.com/')
        message: skyhook.nvidia.com has no kind NodeWright
        help: Change apiVersion to nodewright.nvidia.com/v1alpha1 or, before operator v0.18.0, kind to Skyhook.
      - match: {apiVersion: nodewright.nvidia.com/*, kind: Skyhook}
        at: kind
        assert: self == 'NodeWright'
        message: nodewright.nvidia.com has no kind Skyhook
        help: Change kind to NodeWright or, before operator v0.18.0, apiVersion to skyhook.nvidia.com/v1alpha1.

  - id: legacy-annotation
    description: A NodeWright is paused and disabled by annotations with the new prefix.
    source: NVIDIA/nodewright, operator/api/v1alpha1/nodewright_conversion.go
    severity: warning
    match: {apiVersion: nodewright.nvidia.com/v1alpha1, kind: NodeWright}
    pointAt: key
    cases:
      - at: metadata.annotations[skyhook.nvidia.com/pause]
        assert: "'nodewright.nvidia.com/pause' in parent"
        message: skyhook.nvidia.com/pause has no effect on a NodeWright
        help: Rename it to nodewright.nvidia.com/pause.
        fix:
          - rename: nodewright.nvidia.com/pause
      - at: metadata.annotations[skyhook.nvidia.com/disable]
        assert: "'nodewright.nvidia.com/disable' in parent"
        message: skyhook.nvidia.com/disable has no effect on a NodeWright
        help: Rename it to nodewright.nvidia.com/disable.
        fix:
          - rename: nodewright.nvidia.com/disable

  - id: legacy-read-only
    description: From operator v0.18.0 a legacy object can be applied again or deleted, but not edited.
    operation: update
    when: >-
      !self.?metadata.?deletionTimestamp.hasValue() && !oldObject.?metadata.?deletionTimestamp.hasValue()
      && postRename
    message: ${path} cannot change, as a legacy ${object.kind} is read-only from operator v0.18.0
    help: Move it to nodewright.nvidia.com/v1alpha1 ${newKind} under the same name, and make the change there.
    let:
      now: meaningOf(self.?spec.orValue({}))
      before: meaningOf(oldObject.?spec.orValue({}))
    cases:
      - each: changedFields(now, before).filter(name, name != 'packages')
        assert: same(now[?item], before[?item])
        field: spec.${item}
      - each: changedFields(now.packages, before.packages)
        assert: same(now.packages[?item], before.packages[?item])
        field: spec.packages[${item}]
      - match: {apiVersion: skyhook.nvidia.com/*, kind: Skyhook}
        each: "['skyhook.nvidia.com/pause', 'skyhook.nvidia.com/disable']"
        assert: >-
          self.?metadata.?annotations[?item].orValue('') == oldObject.?metadata.?annotations[?item].orValue('')
        field: metadata.annotations[${item}]

  - id: both-kinds
    description: The operator copies a legacy object onto its namesake in the new group.
    severity: warning
    assert: successor.optMap(s, isGiven(s)).orValue(true)
    field: metadata.name
    message: >-
      the files also hold "${nameOf(self)}" as a nodewright.nvidia.com ${newKind},
      which both you and the operator's mirror would write
    help: Remove the legacy object in the commit that adds the new one.

  - id: needs-newer-operator
    description: An older operator's CRDs lack the kinds and fields that came later.
    source: NVIDIA/nodewright, operator/RELEASE_NOTES.md
    severity: warning
    match: {apiVersion: skyhook.nvidia.com/v1alpha1, kind: Skyhook}
    let:
      since: "'0.18.0'"
    assert: size(operatorVersions) == 0 || operatorVersions.exists(version, inRange(version, '>=' + since))
    message: ${path} came with operator v${since}, but the operator is ${operatorVersions[0]}
    help: Upgrade the operator first.
    cases:
      - at: [spec.drainConfig, spec.packages.*.stageTimeout]
      - match: {apiVersion: nodewright.nvidia.com/v1alpha1, kind: [NodeWright, DeploymentPolicy]}
        at: apiVersion
        message: ${self} came with operator v${since}, but the operator is ${operatorVersions[0]}
      - match: {part: NodeWrightSpec}
        at: runtimeRequiredCordonAfter
        let:
          since: "'0.19.0'"
        when: self == true
