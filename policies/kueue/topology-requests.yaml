# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kueue
description: The annotations with which a pod template asks to be placed in a topology.
source: kubernetes-sigs/kueue v0.19.2, pkg/controller/jobframework/tas_validation.go
match: {part: TopologyRequest}

parts:
  TopologyRequest:
    - part: PodTemplate
      at: metadata.annotations
      when: type(self) == map && self.exists(name, name.startsWith('kueue.x-k8s.io/podset-'))
      let:
        # The annotations by what follows their common start.
        asked: >-
          self.transformMapEntry(name, value, name.startsWith('kueue.x-k8s.io/podset-'), {name.substring(22): value})

rules:
  - id: topology-request
    description: A pod template asks for one kind of placement, and gives all that this kind needs.
    field: "[kueue.x-k8s.io/podset-${item}]"
    cases:
      - let:
          kinds: "['required-topology', 'preferred-topology', 'unconstrained-topology'].filter(name, name in asked)"
        each: kinds
        assert: item == kinds[0]
        pointAt: key
        message: podset-${item} cannot be combined with podset-${kinds[0]}
        help: Keep one of them.
      - each: "['required-topology', 'preferred-topology', 'slice-required-topology'].filter(name, name in asked)"
        assert: isQualifiedName(asked[item])
        message: '"${asked[item]}" is not the key of a node label'
        help: Name one level of the Topology, such as topology.kubernetes.io/zone.
      - each: "['unconstrained-topology'].filter(name, name in asked)"
        assert: asked[item].matches('^([01tTfF]|true|True|TRUE|false|False|FALSE)$')
        message: podset-${item} is "${asked[item]}", which is not a boolean
        help: Use "true" or "false".
      - let:
          slicing: "['slice-required-topology', 'slice-size'].filter(name, name in asked)"
        each: slicing
        assert: size(slicing) == 2
        pointAt: key
        message: podset-slice-required-topology and podset-slice-size need each other
        help: Give both, or neither.
      - each: "['slice-size'].filter(name, name in asked)"
        assert: asked[item].matches('^[+]?0*[1-9][0-9]*$')
        message: podset-slice-size is "${asked[item]}", which is not a number above 0
        help: Give the number of pods in each slice, in quotes.
      - each: "['group-name'].filter(name, name in asked)"
        assert: >-
          !asked[item].matches('^[0-9]+$') && !asked.exists(name, name.startsWith('slice-'))
          && ('required-topology' in asked || 'preferred-topology' in asked)
        message: a group of pod sets needs a name that is no number, a required or preferred topology, and no slices
        help: Give both pod sets of the group the same podset-required-topology or podset-preferred-topology.
