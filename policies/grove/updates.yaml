# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: grove
description: What may change in a PodCliqueSet.
source: ai-dynamo/grove v0.1.0-alpha.12-rc1, operator/internal/webhook/admission/pcs/validation/podcliqueset.go
match: {apiVersion: grove.io/v1alpha1, kind: PodCliqueSet}

functions:
  followsReplicas:
    params: [clique]
    body: clique.?minAvailable == clique.?replicas

rules:
  - id: members-immutable
    description: The cliques and scaling groups of a set are fixed at creation, as is their order where they start in one.
    operation: update
    at: spec.template
    let:
      names: self[?item].orValue([]).map(member, member.name)
      oldNames: oldSelf[?item].orValue([]).map(member, member.name)
      isOrdered: item == 'cliques' && self.cliqueStartupType != 'CliqueStartupTypeAnyOrder'
    each: "['cliques', 'podCliqueScalingGroups']"
    assert: "isOrdered ? names == oldNames : sets.equivalent(names, oldNames)"
    field: ${item}
    message: "${item} cannot be added, removed${isOrdered ? ', reordered' : ''} or renamed"
    help: Create the PodCliqueSet under another name, or delete it first.

  - id: field-immutable
    description: What makes up a gang is fixed at creation.
    operation: update
    assert: same(self[?item], oldSelf[?item])
    field: ${item}
    message: ${path} of a PodCliqueSet cannot change
    help: Create the PodCliqueSet under another name, or delete it first.
    cases:
      - {at: spec.template, each: "['cliqueStartupType', 'resourceClaimTemplates', 'resourceSharing']"}
      - {at: spec.template.podCliqueScalingGroups.*, each: "['cliqueNames', 'minAvailable', 'resourceSharing']"}
      - {at: spec.template.cliques.*, each: "['resourceSharing']"}
      - {at: spec.template.cliques.*.spec, each: "['roleName', 'startsAfter']"}
      - {at: spec.template.cliques.*.spec.podSpec, each: "['schedulerName']"}
      - at: spec.template.cliques.*.spec
        when: "!followsReplicas(self) || !followsReplicas(oldSelf)"
        each: "['minAvailable']"
      # Where it is not written, a server-side apply keeps the stored value, and a client-side one takes the new default.
      - at: spec.template.cliques.*.spec
        severity: warning
        when: followsReplicas(self) && followsReplicas(oldSelf)
        each: "['minAvailable']"
        message: minAvailable follows replicas, but cannot change, so Grove may refuse this update
        help: Write minAvailable as ${oldSelf.?minAvailable.orValue(1)}.
