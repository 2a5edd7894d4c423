# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dra
description: The claims of pods and their containers.
source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
match: {part: [PodSpec, KeptPodSpec]}
whereIncomplete: warn

rules:
  - id: pod-claim-name
    description: Each claim of a pod has a name of its own.
    at: resourceClaims.*.name
    help: Give each a different name of at most 63 lower-case letters, digits and "-".
    cases:
      - assert: isLabel(self)
        message: '"${self}" is not a valid name for a claim of a pod'
      - unique: self
        message: the name ${self} is already used at ${first}

  - id: pod-claim-source
    description: A pod's claim is an existing ResourceClaim, or is made from a template.
    cases:
      - at: resourceClaims.*
        assert: has(self.resourceClaimName) != has(self.resourceClaimTemplateName)
        message: ${path} needs exactly one of resourceClaimName and resourceClaimTemplateName
        help: Name a claim to share its devices, or a template to give each pod its own.
      - at: resourceClaims.*.resourceClaimName|resourceClaimTemplateName
        assert: isSubdomain(self)
        message: '"${self}" cannot be the name of a claim or a template'
        help: Use lower-case letters, digits, "-" and ".".

  - id: container-claim
    description: A container uses claims of its pod.
    match: {part: PodSpec}
    at: containers|initContainers.*.resources.claims.*.name
    # An operator may add claims, but hardly to a pod that lists its own.
    when: "!incomplete || has(root.resourceClaims)"
    let:
      known: namesOf(root.?resourceClaims.orValue([]))
    assert: self in known
    message: the pod's resourceClaims has no entry named "${self}"${suggestion(self, known)}
    help: Use the name of an entry of resourceClaims, which need not be that of the ResourceClaim.

  - id: container-claim-request
    description: The request that a container picks has a valid name.
    at: containers|initContainers.*.resources.claims.*.request
    assert: self == '' || isLabel(self)
    message: '"${self}" cannot be the name of a request'
    help: Name one request of the claim, without an alternative, or leave it out to get all devices.

  - id: container-claim-repeated
    description: A container lists a whole claim or single requests of it, each once.
    at: containers|initContainers.*.resources.claims.*
    when: has(self.name)
    let:
      request: self.?request.orValue('')
      earlier: >-
        parent.claims.slice(0, key).filter(other, other.?name.orValue('') == self.name)
        .map(other, other.?request.orValue(''))
    assert: "request == '' ? size(earlier) == 0 : !(request in earlier) && !('' in earlier)"
    message: this overlaps with an earlier use of the claim ${self.name}
    help: Remove one of them. An entry without request stands for the whole claim.

  - id: pod-level-claims
    description: Claims are used by containers, not by the pod as a whole.
    at: resources
    assert: "!has(self.claims)"
    field: claims
    message: ${path} cannot be set for a whole pod
    help: Move it to the resources of a container.
