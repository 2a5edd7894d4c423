# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: nodewright
description: An install under the operator's new name beside one under its old name.
source: NVIDIA/aicr, pull request 2829
match:
  apiVersion: apps/v1
  kind: Deployment
  name: [nodewright-controller-manager, skyhook-operator-controller-manager]

rules:
  - id: two-operators
    description: With two operators in a namespace, nothing tells whose taint governs the nodes.
    let:
      otherName: operatorNames.filter(name, name != nameOf(self))[0]
      other: lookup('apps', 'Deployment', self.metadata.?namespace.orValue(''), otherName)
    # Of two in the files, the one with the new name is reported.
    when: nameOf(self) == 'nodewright-controller-manager' || other.optMap(o, isGiven(o)).orValue(false)
    assert: "!other.hasValue() || !isDeployedWith(other.value())"
    field: metadata.name
    message: the operator also runs as ${otherName} in this namespace, so nothing tells whose taint governs
    help: Upgrade the existing release in place, keeping its fullnameOverride, or remove one of the two.
