# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: grove
description: The sizes of cliques, and the groups in which they scale together.
source: ai-dynamo/grove v0.1.0-alpha.12-rc1, operator/internal/webhook/admission/pcs/validation/podcliqueset.go
match: {apiVersion: grove.io/v1alpha1, kind: PodCliqueSet}

let:
  groupedCliques: object.spec.template.?podCliqueScalingGroups.orValue([]).map(group, group.cliqueNames).flatten()

rules:
  - id: min-available
    description: A gang needs at least one member, and no more than there are.
    at: [spec.template.cliques.*.spec.minAvailable, spec.template.podCliqueScalingGroups.*.minAvailable]
    let:
      replicas: math.greatest(parent.?replicas.orValue(1), 1)
    assert: self >= 1 && self <= replicas
    message: minAvailable is ${self}, but must be from 1 to the ${replicas} replicas
    help: Set it in that range. For a clique it is replicas by default.

  - id: autoscaling-bounds
    description: An autoscaler stays above what the gang needs, and can reach what is asked for.
    at: spec.template.cliques.*.spec.autoScalingConfig
    let:
      replicas: parent.?replicas.orValue(1)
      least: self.?minReplicas.orValue(replicas)
    cases:
      - at: [spec.template.cliques.*.spec.autoScalingConfig, spec.template.podCliqueScalingGroups.*.scaleConfig]
        assert: "!has(self.minReplicas) || least >= parent.?minAvailable.orValue(1)"
        field: minReplicas
        message: minReplicas is ${least}, which is below the minAvailable of ${parent.?minAvailable.orValue(1)}
        help: Raise it, or set a lower minAvailable.
      - assert: self.maxReplicas >= least && self.maxReplicas >= replicas
        field: maxReplicas
        message: maxReplicas is ${self.maxReplicas}, which is below minReplicas or replicas
        help: Raise it to ${math.greatest(least, replicas)} or more.

  - id: scaling-group
    description: A scaling group has a name of its own, and cliques that nothing else scales.
    at: spec.template.podCliqueScalingGroups.*.cliqueNames.*
    cases:
      - at: spec.template.podCliqueScalingGroups.*.name
        unique: self
        message: the name ${self} is already used at ${first}
        help: Rename one of the groups.
      - assert: self in cliques
        message: there is no clique "${self}"${suggestion(self, cliques)}
        help: Use the name of an entry of cliques.
      - unique: self
        message: the clique ${self} is already in a scaling group, at ${first}
        help: Keep it in one group.
      - assert: "!cliques[?self].?spec.?autoScalingConfig.hasValue()"
        message: the clique ${self} has its own autoScalingConfig, so it cannot be in a scaling group
        help: Move that to the group's scaleConfig.
