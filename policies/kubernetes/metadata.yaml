# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The metadata that every object has.
source: kubernetes/apimachinery, pkg/api/validation/objectmeta.go
match: {known: true}

let:
  nameSyntax: >-
    object.apiVersion == 'v1' && object.kind == 'Service' ? 'service'
    : object.apiVersion == 'v1' && object.kind == 'Namespace' ? 'label'
    : object.apiVersion == 'apps/v1' && object.kind == 'StatefulSet' ? 'label'
    : object.apiVersion == 'v1' && object.kind == 'Event' ? 'segment'
    : object.apiVersion == 'networking.k8s.io/v1' && object.kind == 'IPAddress' ? 'segment'
    : object.apiVersion in [
        'rbac.authorization.k8s.io/v1', 'policy/v1', 'certificates.k8s.io/v1', 'apiregistration.k8s.io/v1'
      ] ? 'segment'
    : 'subdomain'
  nameSyntaxInWords: >-
    {
      'service': 'at most 63 lower-case letters, digits and "-", start with a letter, and not end with "-"',
      'label': 'at most 63 lower-case letters, digits and "-", with a letter or digit at each end',
      'subdomain': 'at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end and around each dot',
      'segment': 'free of "/" and "%", and neither "." nor ".."'
    }[nameSyntax]

functions:
  suitsKind:
    params: [name]
    body: >-
      nameSyntax == 'subdomain' ? isSubdomain(name)
      : nameSyntax in ['service', 'label'] ? isLabel(name)
      : isPathSegment(name)

defaults:
  # Nothing reads a template's owners, so the server does not mind half of one.
  - match: {part: PodTemplate}
    at: metadata
    when: >-
      has(self.ownerReferences) && object.kind != 'Pod'
      && !self.ownerReferences.all(owner, ['apiVersion', 'kind', 'name', 'uid'].all(field, field in owner))
    remove: [ownerReferences]

rules:
  - id: name-required
    description: An object needs a name.
    assert: >-
      object.?metadata.?name.orValue('') != '' || object.?metadata.?generateName.orValue('') != ''
      || object.apiVersion in ['authentication.k8s.io/v1', 'authorization.k8s.io/v1'] || object.apiVersion.startsWith('kustomize.config.k8s.io/')
    field: metadata.name
    message: ${path} is required
    help: Name the object.

  - id: generate-name
    description: kubectl apply cannot find an object whose name the server makes up.
    severity: note
    at: metadata.generateName
    assert: parent.?name.orValue('') != '' || deployer() == 'argocd'
    message: an object with generateName and no name needs kubectl create, as kubectl apply refuses it
    help: Set metadata.name if the object is to be applied.

  - id: name-syntax
    description: A name has the syntax that its kind demands.
    help: Rename the object, and whatever refers to it.
    cases:
      - at: metadata.name
        assert: is1035Label(self) || self == '' || suitsKind(self)  # the first suits every kind
        message: '"${self}" cannot name a ${object.kind}: it must be ${nameSyntaxInWords}'
      - at: metadata.name
        unlessGate: RelaxedServiceNameValidation
        assert: is1035Label(self) || nameSyntax != 'service' || !isLabel(self)
        message: '"${self}" cannot name a ${object.kind}: it must be ${nameSyntaxInWords}'
      - at: metadata.generateName
        # The server checks a prefix with a letter in place of a final dash and the character before it.
        let:
          masked: "size(self) > 1 && self.endsWith('-') ? self.substring(0, size(self) - 2) + 'a' : self"
          generated: "self.substring(0, math.least(size(self), 58)) + 'xxxxx'"
        assert: >-
          nameSyntax == 'segment' ? suitsKind(generated)
          : self == '' || suitsKind(masked) && (has(parent.name) || suitsKind(generated))
        message: '"${self}" cannot begin the name of a ${object.kind}: a name must be ${nameSyntaxInWords}'

  - id: name-length
    description: A name that becomes part of a label must fit into it.
    source: kubernetes/kubernetes, pkg/apis/batch/validation/validation.go
    at: metadata.name
    assert: size(self) <= most
    message: the name of a ${object.kind} has at most ${most} characters, and this has ${size(self)}
    help: Shorten the name.
    cases:
      - match: {apiVersion: batch/v1, kind: CronJob}
        operation: create
        let: {most: "52"}
      - match: {apiVersion: batch/v1, kind: Job}
        when: "!object.?spec.?manualSelector.orValue(false)"
        let: {most: "63"}

  - id: namespace-syntax
    description: A namespace is a DNS label.
    at: metadata.namespace
    assert: self == '' || isLabel(self)
    message: '"${self}" cannot be a namespace'
    help: Use at most 63 lower-case letters, digits and "-", with a letter or digit at each end.

  - id: label-key
    description: A label's key is a qualified name.
    match: {part: Labels}
    whereIncomplete: warn
    at: "*"
    assert: isQualifiedName(key)
    pointAt: key
    message: '"${key}" is not a valid label key'
    help: &qualified-name >-
      Use at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end.
      A lower-case domain and one "/" may come before them.

  - id: label-value
    description: A label's value is short and plain.
    match: {part: Labels}
    whereIncomplete: warn
    at: "*"
    assert: isLabelValue(self)
    message: >-
      ${size(self) > 63 ? 'a label value has at most 63 characters, and this has ' + string(size(self))
      : '"' + self + '" is not a valid label value'}
    help: >-
      Use at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end.
      Free text belongs in an annotation.

  - id: annotation-key
    description: An annotation's key is a qualified name, in any case.
    match: {part: Annotations}
    whereIncomplete: warn
    at: "*"
    assert: isQualifiedName(key.lowerAscii())
    pointAt: key
    message: '"${key}" is not a valid annotation key'
    help: *qualified-name

  - id: annotations-size
    description: The annotations of one object hold at most 256 KiB.
    match: {part: Annotations}
    whereIncomplete: warn
    let:
      total: self.transformList(name, text, size(bytes(name + text))).sum()
    assert: objectSize < 40000 || total <= 262144
    message: the annotations hold ${total} bytes, and at most 262144 are allowed
    help: Move the large values into a ConfigMap.

  - id: apply-size
    description: Client-side apply keeps a copy of the object in an annotation, which holds at most 256 KiB.
    source: kubernetes/kubectl, pkg/util/apply.go
    let:
      # A Secret's stringData is there twice, as the defaults copy it to data.
      total: size(bytes(toJson(without(object, ['metadata', 'status', 'stringData']))))
    assert: objectSize < 40000 || total <= 262144 || wayOfApplying() != 'client'
    field: kind
    message: this object is about ${total / 1024} KiB, and kubectl apply fails above 256 KiB
    help: Apply it server-side (in Argo CD, with the sync option ServerSideApply=true), or split the object.

  - id: finalizer-name
    description: A finalizer is a qualified name, with a domain unless Kubernetes defines it.
    let:
      hasOwner: self.contains('/') || self in ['kubernetes', 'orphan', 'foregroundDeletion']
    message: '"${self}" is not a valid finalizer'
    help: Write it as example.com/name.
    cases:
      - at: metadata.finalizers.*
        assert: isQualifiedName(self)
      - match:
          apiVersion:
            - v1
            - apps/v1
            - autoscaling/*
            - batch/v1
            - certificates.k8s.io/v1
            - discovery.k8s.io/v1
            - events.k8s.io/v1
            - flowcontrol.apiserver.k8s.io/v1
            - networking.k8s.io/v1
            - rbac.authorization.k8s.io/v1
            - resource.k8s.io/*
            - scheduling.k8s.io/v1
            - storage.k8s.io/v1
          known: true
        at: metadata.finalizers.*
        when: isQualifiedName(self) && !(object.apiVersion == 'v1' && object.kind == 'Event')
        assert: hasOwner
      - match: {apiVersion: v1, kind: Namespace}
        operation: create
        at: spec.finalizers.*
        assert: isQualifiedName(self) && hasOwner

  - id: finalizer-conflict
    description: Dependents are either orphaned or deleted first.
    at: metadata.finalizers
    assert: "!('orphan' in self && 'foregroundDeletion' in self)"
    message: the finalizers orphan and foregroundDeletion exclude each other
    help: Remove one of them.

  - id: owner-reference
    description: An owner is named with its API version, and is not an Event.
    at: metadata.ownerReferences.*
    help: Copy apiVersion, kind, name and uid from the owner.
    cases:
      - each: "['apiVersion', 'kind', 'name', 'uid']"
        assert: self[?item].orValue('') != ''
        field: ${item}
        message: ${path} is required
      - when: self.?apiVersion.orValue('') != ''
        assert: self.apiVersion.matches('^([^/]*/)?[^/]+$')
        field: apiVersion
        message: '"${self.apiVersion}" is not of the form version or group/version'
      - assert: self.?apiVersion.orValue('') != 'v1' || self.?kind.orValue('') != 'Event'
        field: kind
        message: an Event cannot own an object

  - id: owner-controller
    description: At most one owner is the controller.
    at: metadata.ownerReferences.*
    # The server drops an exact repetition.
    when: self.?controller.orValue(false) && parent.ownerReferences.indexOf(self) == key
    unique: self.controller
    field: controller
    message: only one owner can be the controller, and there already is one at ${first}
    help: Remove controller from all owners but one.

  - id: uid-immutable
    description: An object keeps its uid for life.
    operation: update
    at: metadata.uid
    assert: self == oldSelf
    message: ${path} cannot change from ${oldSelf}
    help: Leave uid out. The server sets it.
