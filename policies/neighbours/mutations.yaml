# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: neighbours
description: The text of the set's mutating policies. A field that it names may be set before anything is judged.

let:
  unappliedMutations: >-
    (
      (objects('kyverno.io', 'ClusterPolicy') + objects('kyverno.io', 'Policy')).map(policy,
        mappingsIn(specOf(policy).?rules).map(rule, has(rule.mutate), rule.mutate)).flatten()
      + (objects('policies.kyverno.io', 'MutatingPolicy') + objects('policies.kyverno.io', 'NamespacedMutatingPolicy'))
        .map(policy, specOf(policy).?mutations.orValue([]))
      + ['Assign', 'AssignMetadata', 'AssignImage', 'ModifySet'].map(kind,
        objects('mutations.gatekeeper.sh', kind).map(policy, without(specOf(policy), ['applyTo', 'match']))).flatten()
    ).map(mutation, toJson(mutation)).join(' ')
  # These are applied to a Pod, but the rules on a template see the template.
  appliedMutations: >-
    objects('admissionregistration.k8s.io', 'MutatingAdmissionPolicy')
      .map(policy, toJson(specOf(policy).?mutations.orValue([]))).join(' ')

functions:
  mayBeMutated:
    params: [fields]
    body: unappliedMutations.matches(fields) || object.kind != 'Pod' && appliedMutations.matches(fields)
