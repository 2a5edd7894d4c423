# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: What Flux asks of the objects that it applies.
source: fluxcd/pkg, ssa

rules:
  - id: namespace-required
    description: Flux has no default namespace, so it cannot apply an object that needs one and has none.
    match: {known: true}
    when: deployer() == 'flux' && isNamespaced()
    assert: dyn(object).?metadata.?namespace.orValue('') != ''
    field: metadata.name
    message: this ${object.kind} has no namespace, and Flux gives it none
    help: Set metadata.namespace, the namespace of its kustomization.yaml, or targetNamespace in Flux's Kustomization.
