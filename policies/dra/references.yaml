# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dra
description: What the server does not look up, but a pod needs in order to start. These are warnings, as the cluster may hold more than the set.
source: kubernetes/kubernetes, pkg/scheduler/framework/plugins/dynamicresources and pkg/kubelet/cm/dra
match: {part: PodSpec}
whereIncomplete: warn

let:
  # NVIDIA's driver makes a template for each ComputeDomain.
  channelTemplates: >-
    byField(objects('resource.nvidia.com', 'ComputeDomain').map(domain, domain.?spec.?channel.?resourceClaimTemplate.orValue({})), 'name')

functions:
  # The spec of the claim that an entry of resourceClaims stands for, if the set has it.
  claimSpecOf:
    params: [entry]
    body: >-
      has(entry.resourceClaimName)
      ? lookup('resource.k8s.io', 'ResourceClaim', ownNamespace, entry.resourceClaimName).?spec
      : lookup('resource.k8s.io', 'ResourceClaimTemplate', ownNamespace, entry.?resourceClaimTemplateName.orValue('')).?spec.?spec

rules:
  - id: unknown-request
    description: A container picks a request that its claim has.
    severity: warning
    at: containers|initContainers.*.resources.claims.*.request
    let:
      spec: >-
        root.?resourceClaims.orValue([]).filter(entry, entry.?name == parent.?name).first()
        .optFlatMap(entry, claimSpecOf(entry))
      known: namesOf(spec.?devices.?requests.orValue([]))
    when: isLabel(self) && spec.hasValue()
    assert: self in known
    message: the claim ${parent.name} has no request "${self}"${suggestion(self, known)}
    help: Name one of its requests (${known.join(', ')}), or leave request out to get all devices.

  - id: misspelt-reference
    description: A reference that misses every object of the set, but only just, is probably a slip.
    severity: warning
    let:
      namespaceOfTarget: ownNamespace
      known: "[?nearestName('resource.k8s.io', kind, namespaceOfTarget, self)]"
      isMissing: "!lookup('resource.k8s.io', kind, namespaceOfTarget, self).hasValue()"
    assert: "!isMissing || known == [] || kind == 'ResourceClaimTemplate' && self in channelTemplates"
    message: there is no ${kind} "${self}" here${suggestion(self, known)}
    help: Correct the name. If the cluster has this ${kind}, give it with --policy.
    cases:
      - at: resourceClaims.*.resourceClaimName
        let: {kind: "'ResourceClaim'"}
      - at: resourceClaims.*.resourceClaimTemplateName
        let: {kind: "'ResourceClaimTemplate'"}
      - match: {part: DeviceRequest}
        at: deviceClassName
        let:
          kind: "'DeviceClass'"
          namespaceOfTarget: "''"

  - id: claim-or-template
    description: A claim is not a template, though they may share a name.
    severity: warning
    at: resourceClaims.*.resourceClaimName|resourceClaimTemplateName
    let:
      named: "key == 'resourceClaimName' ? 'ResourceClaim' : 'ResourceClaimTemplate'"
      other: "key == 'resourceClaimName' ? 'ResourceClaimTemplate' : 'ResourceClaim'"
    assert: >-
      lookup('resource.k8s.io', named, ownNamespace, self).hasValue()
      || !lookup('resource.k8s.io', other, ownNamespace, self).hasValue()
    pointAt: key
    message: ${self} is a ${other}, not a ${named}
    help: Use resourceClaimName for a claim, and resourceClaimTemplateName for a template.
