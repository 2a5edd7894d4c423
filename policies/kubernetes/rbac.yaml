# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Roles and their bindings.
source: kubernetes/kubernetes, pkg/apis/rbac/validation/validation.go
match: {apiVersion: rbac.authorization.k8s.io/v1, kind: [Role, ClusterRole, RoleBinding, ClusterRoleBinding]}

parts:
  LabelSelector:
    - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, at: aggregationRule.clusterRoleSelectors.*}

defaults:
  - at: roleRef
    values: {apiGroup: rbac.authorization.k8s.io}
  - at: subjects.*
    when: self.?kind.orValue('') in ['User', 'Group']
    values: {apiGroup: rbac.authorization.k8s.io}

rules:
  - id: role-rule-resources
    description: A rule names API groups and resources.
    at: rules.*
    when: "!has(self.nonResourceURLs)"
    each: "['apiGroups', 'resources']"
    assert: item in self
    field: ${item}
    message: ${path} is required
    help: List both. The core group, of pods and secrets, is "".

  - id: role-rule-urls
    description: Only a ClusterRole grants URLs, in a rule of their own.
    at: rules.*.nonResourceURLs
    help: Move them to a rule of a ClusterRole that has only verbs beside them.
    cases:
      - assert: object.kind == 'ClusterRole'
        message: a Role cannot grant nonResourceURLs
      - when: object.kind == 'ClusterRole'
        assert: "!has(parent.apiGroups) && !has(parent.resources) && !has(parent.resourceNames)"
        message: one rule cannot grant both resources and nonResourceURLs

  - id: role-aggregation
    description: An aggregated ClusterRole selects the roles that it gathers.
    at: aggregationRule
    assert: has(self.clusterRoleSelectors)
    field: clusterRoleSelectors
    message: ${path} is required
    help: Add a selector, or remove aggregationRule.

  - id: role-ref
    description: A binding refers to a ClusterRole or, in a namespace, to a Role.
    cases:
      - at: roleRef.apiGroup
        assert: self == 'rbac.authorization.k8s.io'
        message: ${path} must be rbac.authorization.k8s.io
        help: Correct it, or leave it out.
      - at: roleRef.kind
        assert: self == 'ClusterRole' || self == 'Role' && object.kind == 'RoleBinding'
        message: a ${object.kind} cannot refer to a ${self}
        help: Refer to a ClusterRole. A RoleBinding may also refer to a Role.
      - at: roleRef.name
        assert: isPathSegment(self)
        message: '"${self}" cannot be the name of a role'
        help: Give the bare name, without "/" or "%".

  - id: binding-subject
    description: A subject is a ServiceAccount, a User or a Group, each with its own API group.
    at: subjects.*
    let:
      isAccount: self.kind == 'ServiceAccount'
    cases:
      - assert: isAccount || self.kind in ['User', 'Group']
        field: kind
        message: '"${self.kind}" is not a kind of subject'
        help: Use ServiceAccount, User or Group.
      - when: isAccount || self.kind in ['User', 'Group']
        assert: "isAccount ? !has(self.apiGroup) : self.apiGroup == 'rbac.authorization.k8s.io'"
        field: apiGroup
        message: ${self.apiGroup} is not the API group of a ${self.kind}
        help: Leave apiGroup out. The server knows it.
        fix: [{remove: true}]
      - when: isAccount
        assert: isSubdomain(self.name)
        field: name
        message: '"${self.name}" cannot be the name of a ServiceAccount'
        help: Give the bare name, and its namespace in the field namespace.
      - when: isAccount && object.kind == 'ClusterRoleBinding'
        assert: "'namespace' in self"
        field: namespace
        message: ${path} is required for a ServiceAccount in a ClusterRoleBinding
        help: Name the ServiceAccount's namespace.

  - id: role-ref-immutable
    description: A binding keeps its role.
    operation: update
    at: roleRef
    assert: same(self, oldSelf)
    message: ${path} cannot change from ${oldSelf.kind} ${oldSelf.name}
    help: Create a binding under another name, or delete this one first, as kubectl auth reconcile does.
