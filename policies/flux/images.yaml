# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: What Flux needs to scan an image and choose a tag.
source: fluxcd/image-reflector-controller v1.2, its CRDs and internal/
match: {apiVersion: image.toolkit.fluxcd.io/*, kind: ImagePolicy}
yieldsTo: [crd]

rules:
  - id: image-name
    description: An ImageRepository scans all tags of an image, so it takes the bare name.
    match: {apiVersion: image.toolkit.fluxcd.io/*, kind: ImageRepository}
    at: spec.image
    when: "!hasVariable(self)"
    assert: "!self.matches('://|/.*:')"
    message: "the image cannot hold ${self.contains('://') ? 'a scheme' : 'a tag or a digest'}"
    help: Write it as in registry.example.com/team/app.

  - id: image-policy-order
    description: A policy must say which tag is the latest.
    at: spec.policy
    assert: has(self.semver) || has(self.alphabetical) || has(self.numerical)
    message: ${path} needs one of semver, alphabetical and numerical

  - id: tag-pattern
    description: Tags are filtered with a regular expression in Go's syntax.
    at: spec.filterTags.pattern
    assert: isRegex(self) || hasVariable(self)
    message: '"${self}" is not a regular expression that Go takes'
    help: It is no glob, and Go has no look-ahead or back-references.

  - id: digest-interval
    description: A policy has an interval exactly when it keeps looking up the digest.
    at: spec
    let:
      reflection: self.?digestReflectionPolicy.orValue('Never')
    when: "!hasCrd"
    field: interval
    cases:
      - assert: has(self.interval) || reflection != 'Always'
        message: the digestReflectionPolicy Always needs an interval
      - assert: "!has(self.interval) || !(reflection in ['Never', 'IfNotPresent'])"
        pointAt: key
        message: an ImagePolicy takes an interval only with the digestReflectionPolicy Always
        help: Remove it. The ImageRepository's interval decides how often tags are scanned.
