# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: lws
description: The roles of a DisaggregatedSet, which are scaled, placed and replaced together.
source: kubernetes-sigs/lws 060ab4d (after v0.10.0), pkg/webhooks/disaggregatedset and api/disaggregatedset/v1
match: {apiVersion: disaggregatedset.x-k8s.io/v1, kind: DisaggregatedSet}

functions:
  scalesItself:
    params: [role]
    body: role.?scaling.?mode.orValue('Static') == 'Static'

rules:
  - id: role-name
    description: A Service is named after the set, a slice, a revision and the role, in 63 characters.
    requires: {lws: ">=0.10.0"}
    at: spec.roles.*.name
    let:
      room: 48 - size(string(object.spec.?slices.orValue(1) - 1))
      used: size(object.metadata.?name.orValue('')) + size(self)
    assert: used <= room
    message: the names of the set and of this role have ${used} characters together, but may have ${room}
    help: Shorten one of them.

  - id: role-scaling
    description: Roles are scaled to zero together, and an external scaler needs a single slice.
    yieldsTo: crd
    at: spec.roles.*
    cases:
      - when: scalesItself(self) && self.?spec.?replicas == optional.of(0)
        assert: parent.roles.all(role, !scalesItself(role) || role.?spec.?replicas.orValue(0) == 0)
        field: spec.replicas
        message: this role has no replicas, while another has some
        help: Scale all roles to 0, or none.
      - when: "!scalesItself(self)"
        assert: parent.?slices.orValue(1) <= 1
        field: scaling.mode
        message: a role cannot be scaled externally in a set of ${parent.slices} slices
        help: Use one slice, or the mode Static.

  - id: role-partition
    description: The set rolls all its roles out together.
    at: spec.roles.*.spec.rolloutStrategy.rollingUpdateConfiguration.partition
    assert: self == 0
    message: a role cannot have a partition
    help: Remove it.

  - id: placement
    description: A placement policy names a topology, and takes the place of the roles' own.
    at: spec.placementPolicy
    when: self.type != 'None'
    cases:
      - assert: self.?topology.orValue('') != ''
        field: topology
        message: the placement ${self.type} needs a topology
        help: Give the key of a node label.
      - each: parent.roles
        let:
          group: item.?spec.?leaderWorkerTemplate
        assert: >-
          [?item.?metadata, ?group.?leaderTemplate.?metadata, ?group.?workerTemplate.?metadata].all(metadata,
            metadata.?annotations.orValue({}).all(name, !name.matches('^leaderworkerset.sigs.k8s.io/(subgroup-)?exclusive-topology$')))
        field: type
        message: the placement ${self.type} cannot be combined with the exclusive-topology annotation of the role ${item.name}
        help: Remove the annotation, or the placementPolicy.
