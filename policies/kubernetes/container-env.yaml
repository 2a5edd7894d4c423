# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Environment variables, and the fields of a pod that they and volumes can expose.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [Container, KeptContainer]}
whereIncomplete: warn

functions:
  # As in metadata.labels['app'].
  isMetadataEntry:
    params: [fieldPath]
    body: >-
      fieldPath.matches(r"^metadata\.(labels|annotations)\['[^']*'\]$")
      && isQualifiedName(fieldPath.startsWith('metadata.labels')
        ? fieldPath.split("'")[1]
        : fieldPath.split("'")[1].lowerAscii())

rules:
  - id: env-name
    description: A variable's name is printable ASCII without an equals sign.
    at: [env.*.name, envFrom.*.prefix]
    message: '"${self}" cannot name an environment variable'
    cases:
      - assert: self.matches('^[ -<>-~]*$')
        help: Use printable ASCII without "=". The value goes in a field of its own.
      - unlessGate: RelaxedEnvironmentVariableValidation
        assert: self.matches('^([-._a-zA-Z][-._a-zA-Z0-9]*)?$') && self != '.' && !self.startsWith('..')
        help: Before Kubernetes 1.32, use letters, digits, "_", "-" and ".", and do not start with a digit.

  - id: env-repeated
    description: Of two variables with one name the later wins, and apply may drop both.
    severity: warning
    yieldsTo: kubernetes/repeated-key
    at: env.*.name
    unique: self
    message: ${self} is already set by ${first}
    help: Remove one of the two entries.

  - id: env-source
    description: A variable takes its value from exactly one place.
    at: env.*.valueFrom
    cases:
      - assert: parent.?value.orValue('') == ''
        message: a variable cannot have both value and valueFrom
        help: Remove one of them.
      - let:
          given: fieldsAmong(self, ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'])
        assert: size(given) == 1 || size(given) == 0 && has(self.fileKeyRef)
        message: valueFrom needs exactly one source, but has ${size(given)}
        help: Give one of fieldRef, resourceFieldRef, configMapKeyRef and secretKeyRef.

  - id: env-file
    description: Before 1.35 the server drops fileKeyRef, which leaves the variable without a source.
    unlessGate: EnvFiles
    at: env.*.valueFrom
    assert: "!has(self.fileKeyRef) || size(self) > 1"
    field: fileKeyRef
    pointAt: key
    message: fileKeyRef needs the EnvFiles feature gate, which is off before Kubernetes 1.35
    help: Take the value from a ConfigMap or Secret, or state a newer version with --component.

  - id: env-from-source
    description: An envFrom entry reads one ConfigMap or one Secret.
    at: envFrom.*
    assert: has(self.configMapRef) != has(self.secretRef)
    message: ${path} needs exactly one of configMapRef and secretRef
    help: Give each ConfigMap and each Secret an entry of its own.

  - id: env-reference-name
    description: A reference to a ConfigMap or Secret gives a name that one could have.
    let:
      name: self.?name.orValue('')
    field: name
    message: >-
      ${name == '' ? path + ' is required' : '"' + name + '" cannot name a ConfigMap or Secret'}
    help: Give the object's name, in lower-case letters, digits, dashes and dots.
    cases:
      - at: env.*.valueFrom.configMapKeyRef|secretKeyRef
        assert: isSubdomain(name)
      - at: envFrom.*.configMapRef|secretRef
        assert: isSubdomain(name) || !format.dns1123SubdomainPrefix().validate(name).hasValue()

  - id: env-reference-key
    description: A reference to a ConfigMap or Secret gives a key that one could hold.
    at: env.*.valueFrom.configMapKeyRef|secretKeyRef.key
    assert: isConfigKey(self)
    message: '"${self}" cannot be a key of a ConfigMap or Secret'
    help: Use letters, digits, dashes, underscores and dots.

  - id: field-ref-path
    description: Only some fields of a pod can be exposed to it.
    assert: self in exposed || isMetadataEntry(self)
    message: '"${self}" cannot be exposed here'
    help: Use one of ${exposed.join(', ')}, metadata.labels['KEY'] and metadata.annotations['KEY'].
    cases:
      - at: env.*.valueFrom.fieldRef.fieldPath
        # An old spelling of spec.nodeName.
        when: self != 'spec.host'
        let:
          exposed: >-
            ['metadata.name', 'metadata.namespace', 'metadata.uid', 'spec.nodeName',
             'spec.serviceAccountName', 'status.hostIP', 'status.hostIPs', 'status.podIP',
             'status.podIPs']
      - match: {part: [VolumeFile, KeptVolumeFile]}
        at: fieldRef.fieldPath
        let:
          exposed: >-
            ['metadata.name', 'metadata.namespace', 'metadata.uid', 'metadata.labels',
             'metadata.annotations']

  - id: field-ref-version
    description: A field reference is written in terms of the v1 Pod.
    assert: self in ['v1', '']
    message: ${path} must be v1, not "${self}"
    help: Remove apiVersion.
    fix: [{value: "'v1'"}]
    cases:
      - at: env.*.valueFrom.fieldRef.apiVersion
      - {match: {part: [VolumeFile, KeptVolumeFile]}, at: fieldRef.apiVersion}

  - id: resource-ref
    description: Only the requests and limits of standard resources can be exposed.
    assert: self.matches(r'^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.*)$')
    message: '"${self}" cannot be exposed'
    help: Write limits.NAME or requests.NAME, for cpu, memory, ephemeral-storage or hugepages-SIZE.
    cases:
      - at: env.*.valueFrom.resourceFieldRef.resource
      - {match: {part: [VolumeFile, KeptVolumeFile]}, at: resourceFieldRef.resource}

  - id: resource-ref-divisor
    description: The divisor of an exposed resource is one whole unit.
    let:
      units: >-
        parent.resource.endsWith('.cpu') ? ['1m', '1']
        : ['1', '1k', '1M', '1G', '1T', '1P', '1E', '1Ki', '1Mi', '1Gi', '1Ti', '1Pi', '1Ei']
    # Only built-in kinds come with their quantities in canonical form.
    assert: >-
      string(self) in units || unitsOf(self) == 0.0
      || incomplete && units.exists(unit, unitsOf(unit) == unitsOf(self))
    message: ${parent.resource} cannot be divided by ${self}
    help: Use one of ${units.join(', ')}.
    cases:
      - at: env.*.valueFrom.resourceFieldRef.divisor
      - {match: {part: [VolumeFile, KeptVolumeFile]}, at: resourceFieldRef.divisor}
