# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: nodewright
description: The packages of a NodeWright or a Skyhook.
source: NVIDIA/nodewright, operator/api/nodewright/v1alpha1/nodewright_{webhook,types}.go
match: {part: NodeWrightSpec}

let:
  # Whether images are held to the rules of operator v0.18.0.
  strictImages: object.kind == 'NodeWright' || postRename

functions:
  # As Go's x/mod/semver has it, where 1 and 1.2 are versions but take no suffix.
  isPackageVersion:
    params: [text]
    body: >-
      text.matches('^v?N([.]N([.]N(-P([.]P)*)?([+]B([.]B)*)?)?)?$'
        .replace('B', '[0-9a-z-]+')
        .replace('P', '(N|[0-9]*[a-z-][0-9a-z-]*)')
        .replace('N', '(0|[1-9][0-9]*)')
        .replace('a-z', 'a-zA-Z'))
  isDigest:
    params: [text]
    body: text.matches('^sha256:[0-9a-f]{64}$')
  isAmount:
    params: [value]
    body: type(value) in [string, int, double] && isQuantity(string(value))
  # The resources that are set, as quantities. Zero means unset.
  amountsOf:
    params: [resources]
    body: >-
      resources.transformMap(name, amount,
        isAmount(amount) && sign(quantity(string(amount))) != 0, quantity(string(amount)))
  unsetResources:
    params: [resources]
    body: "['cpuRequest', 'cpuLimit', 'memoryRequest', 'memoryLimit'].filter(name, !(name in amountsOf(resources)))"

rules:
  - id: package-name
    description: A package's name becomes part of the names of its pods.
    at: packages.*
    assert: key.matches('^[a-z][-a-z0-9]{0,41}[a-z]$')
    pointAt: key
    message: '"${key}" is not a valid package name'
    help: Use 2 to 43 lower-case letters, digits and "-", with a letter first and a letter last.

  - id: package-name-mismatch
    description: A package is named by its key.
    at: packages.*
    assert: self.?name.orValue('') in ['', key]
    field: name
    message: the package "${key}" calls itself "${self.name}"
    help: Remove name; the key supplies it.

  - id: package-version
    description: The operator orders a package's versions, to tell an upgrade from a downgrade.
    at: packages.*.version
    when: type(self) == string
    assert: isPackageVersion(self)
    message: ${path} is "${self}", which is not a semantic version
    help: Use a version such as 1.2.3 or 1.2.3-rc.1, without leading zeros. It is also the image's tag.

  - id: image-inline
    description: A package's tag comes from its version, and its digest from containerSHA.
    at: packages.*
    let:
      reference: self.image.split('@')[0]
      digest: self.image.find('@.*')
      tag: reference.find(':[^/:]*$')
      repository: reference.substring(0, size(reference) - size(tag))
      # Whether moving the tag or digest out of the image leaves no doubt about what is pulled.
      tagIsRedundant: tag in ['', ':' + string(self.?version.orValue(''))]
      digestCanMove: >-
        digest != '' && isDigest(digest.substring(1)) && self.?containerSHA.orValue('') in ['', digest.substring(1)]
    assert: tag == '' && digest == ''
    field: image
    message: "${path} cannot hold a ${digest == '' ? 'tag' : 'digest'}"
    help: Write "${repository}". The tag comes from version, and a digest goes in containerSHA.
    cases:
      - when: strictImages && tagIsRedundant && digest == ''
        fix: &drop-tag
          - value: repository
      - when: strictImages && tagIsRedundant && digestCanMove
        fix:
          - value: repository
          - {field: containerSHA, value: digest.substring(1)}
      - when: strictImages && !(tagIsRedundant && (digest == '' || digestCanMove))
      - when: "!strictImages && digest == '' && tagIsRedundant"
        severity: warning
        message: &dropped the tag in ${path} is dropped in favour of version, and operator v0.18.0 refuses it
        fix: *drop-tag
      - when: "!strictImages && digest == '' && !tagIsRedundant"
        severity: warning
        message: *dropped
      - when: "!strictImages && digest != ''"
        severity: warning
        message: ${path} holds a digest, which operator v0.18.0 refuses

  - id: image-syntax
    description: From operator v0.18.0 the CRD checks the form of a package's image and digest.
    when: strictImages
    cases:
      - at: packages.*.image
        assert: self.matches('^\\S+$')
        message: ${path} is empty or holds white space
        help: Give the image's repository, as in registry.example.com/packages/tuning.
      - at: packages.*.containerSHA
        assert: isDigest(self)
        message: ${path} is not a digest
        help: Write "sha256:" and 64 lower-case hexadecimal digits, or remove the field.

  - id: config-interrupt-key
    description: A config interrupt belongs to an entry of the package's configMap.
    at: packages.*
    let:
      names: self.?configMap.orValue({}).map(name, name)
    each: self.?configInterrupts.orValue({}).map(name, name)
    assert: item in names || (item.contains('*') && names.exists(name, glob(item, name)))
    field: configInterrupts[${item}]
    pointAt: key
    message: "\"${item}\" ${item.contains('*') ? 'matches' : 'is'} no key of this package's configMap"
    help: >-
      ${nearest(item, names).optMap(name, 'Did you mean "' + name + '"?')
      .orValue('Name a key of configMap, or a pattern with * that matches one.')}

  - id: resources-partial
    description: A package overrides all four of its resources, or none.
    at: packages.*.resources
    # The schema reports what is no quantity.
    when: self.all(name, isAmount(self[name]))
    assert: size(unsetResources(self)) in [0, 4]
    message: ${path} lacks ${unsetResources(self).join(', ')}
    help: Set all of cpuRequest, cpuLimit, memoryRequest and memoryLimit, or none. 0 counts as not set.

  - id: resources-order
    description: A package's requests are positive, and its limits no lower.
    at: packages.*.resources
    let:
      amounts: amountsOf(self)
    when: size(unsetResources(self)) == 0
    cases:
      - each: "['cpuRequest', 'cpuLimit', 'memoryRequest', 'memoryLimit']"
        assert: sign(amounts[item]) > 0
        field: ${item}
        message: ${path} is ${self[item]}, but must be positive
        help: Give an amount above 0.
      - each: "['cpu', 'memory'].filter(name, sign(amounts[name + 'Limit']) > 0)"
        assert: "!amounts[item + 'Limit'].isLessThan(amounts[item + 'Request'])"
        field: ${item + 'Limit'}
        message: ${path} is ${self[item + 'Limit']}, below the request of ${self[item + 'Request']}
        help: Raise the limit, or lower the request.

  - id: depends-on
    description: A package depends on others of the same object, each at exactly its version.
    at: packages.*.dependsOn.*
    cases:
      - assert: key in root.packages
        pointAt: key
        message: there is no package "${key}" to depend on
        help: >-
          ${nearest(key, root.packages.map(name, name)).optMap(name, 'Did you mean "' + name + '"?')
          .orValue('Add it to spec.packages, or remove the dependency.')}
      - when: type(self) == string && type(root.packages[?key].?version.orValue(null)) == string
        assert: self == root.packages[key].version
        message: the dependency is on "${key}" at "${self}", but that package's version is "${root.packages[key].version}"
        help: Write the version exactly as the package does. They are compared as text.
