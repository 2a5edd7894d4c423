# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: nvidia-dra
description: ComputeDomains, which join the GPUs of several nodes over NVLink.
source: kubernetes-sigs/dra-driver-nvidia-gpu 9593204 (after v0.4.1), api/nvidia.com/resource/v1beta1/computedomain.go
component: dra-driver-nvidia-gpu
uses: [kubernetes, dra, helm]
match: &domain {apiVersion: resource.nvidia.com/v1beta1, kind: ComputeDomain}

kinds:
  - {<<: *domain, schema: "builtin:nvidia-dra/compute-domain.yaml#/$defs/ComputeDomain"}

rules:
  - id: domain-immutable
    description: The spec of a ComputeDomain is fixed at creation.
    yieldsTo: crd
    operation: update
    at: spec
    each: "changedFields(merge({'numNodes': 0}, self), merge({'numNodes': 0}, oldSelf))"
    assert: "false"
    field: ${item}
    message: ${path} of a ComputeDomain cannot change
    help: Create a ComputeDomain under another name, with another name for its template.

  - id: domain-nodes
    description: The releases that are numbered by year, up to 25.12, require the number of nodes.
    requires: {dra-driver-nvidia-gpu: ">=25.0.0 <=25.12.0"}
    at: spec
    when: "'dra-driver-nvidia-gpu' in versions"
    assert: has(self.numNodes)
    field: numNodes
    message: the DRA driver ${versions['dra-driver-nvidia-gpu']} requires numNodes
    help: Set it. From 25.8 it can be 0.

  - id: channel-template
    description: The driver creates a ResourceClaimTemplate of this name, through which pods join the domain.
    at: spec.channel.resourceClaimTemplate.name
    assert: isSubdomain(self)
    message: '"${self}" cannot be the name of a ResourceClaimTemplate'
    help: Use lower-case letters, digits, "-" and ".".

  - id: misspelt-channel
    description: A pod that only just misses the template of a ComputeDomain probably means that one.
    severity: warning
    match: {part: PodSpec}
    at: resourceClaims.*.resourceClaimTemplateName
    when: "!(self in channelTemplates) && !lookup('resource.k8s.io', 'ResourceClaimTemplate', ownNamespace, self).hasValue()"
    assert: "!nearest(self, channelTemplates).hasValue()"
    message: no ComputeDomain here makes a template "${self}"${suggestion(self, channelTemplates)}
    help: Use the channel.resourceClaimTemplate.name of the ComputeDomain, not its own name.
