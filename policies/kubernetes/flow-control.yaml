# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: FlowSchemas and PriorityLevelConfigurations.
source: kubernetes/kubernetes, pkg/apis/flowcontrol/validation/validation.go
match: {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: [FlowSchema, PriorityLevelConfiguration]}

defaults:
  - match: {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema}
    at: spec
    values: {matchingPrecedence: 1000}
  - at: spec.exempt
    values: {nominalConcurrencyShares: 0, lendablePercent: 0}
  - at: spec.limited
    values: {nominalConcurrencyShares: 30, lendablePercent: 0}
  - at: spec.limited.limitResponse.queuing
    values: {queues: 64, handSize: 8, queueLengthLimit: 50}

rules:
  - id: flow-schema-settings
    description: A FlowSchema has a precedence, a way to tell flows apart and a priority level.
    cases:
      - at: spec.matchingPrecedence
        assert: self <= 10000 && (self >= 2 || self == 1 && object.metadata.?name.orValue('') == 'exempt')
        message: ${path} is ${self}, but must be from 2 to 10000
        help: Choose a value in that range. The lowest wins.
      - at: spec.distinguisherMethod.type
        assert: self in ['ByUser', 'ByNamespace']
        message: ${path} must be ByUser or ByNamespace
        help: Correct it, or leave distinguisherMethod out.
      - at: spec.priorityLevelConfiguration.name
        assert: isSubdomain(self)
        message: '"${self}" cannot be the name of a priority level'
        help: Use lower-case letters, digits, "-" and ".".

  - id: flow-schema-subject
    description: A subject fills the one block that its kind names.
    let:
      blocks: "{'User': 'user', 'Group': 'group', 'ServiceAccount': 'serviceAccount'}"
    help: "Write it as {kind: Group, group: {name: ...}}, or likewise for User and ServiceAccount."
    cases:
      - at: spec.rules.*.subjects.*
        assert: self.kind in blocks
        field: kind
        message: ${path} must be User, Group or ServiceAccount
      - at: spec.rules.*.subjects.*
        when: self.kind in blocks
        assert: blocks.all(kind, block, (block in self) == (kind == self.kind))
        message: a subject of kind ${self.kind} needs the block ${blocks[self.kind]}, and no other
      - at: spec.rules.*.subjects.*.serviceAccount.name
        assert: self == '*' || isSubdomain(self)
        message: '"${self}" is neither "*" nor the name of a ServiceAccount'
      - at: spec.rules.*.subjects.*.serviceAccount.namespace
        assert: isLabel(self)
        message: '"${self}" cannot be a namespace'

  - id: flow-schema-rule
    description: A rule says which requests it matches, and a wildcard stands alone.
    cases:
      - at: spec.rules.*
        assert: has(self.resourceRules) || has(self.nonResourceRules)
        message: ${path} needs resourceRules or nonResourceRules
        help: Add one of them.
      - at: spec.rules.*.resourceRules|nonResourceRules.*.verbs|apiGroups|resources|namespaces|nonResourceURLs
        assert: size(self) == 1 || !('*' in self)
        message: ${path} cannot have other items beside "*"
        help: Keep either "*" or the others.
      - at: spec.rules.*.resourceRules|nonResourceRules.*.verbs.*
        assert: self in ['*', 'get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection', 'proxy']
        message: '"${self}" is not a verb'
        help: Use get, list, watch, create, update, patch, delete, deletecollection, proxy or "*".
      - at: spec.rules.*.resourceRules.*
        assert: has(self.namespaces) || has(self.clusterScope)
        field: namespaces
        message: ${path} is required unless clusterScope is true
        help: List namespaces, or "*".
      - at: spec.rules.*.resourceRules.*.namespaces.*
        assert: self == '*' || isLabel(self)
        message: '"${self}" is neither "*" nor a namespace'
        help: Give whole names. Patterns are not understood.
      - at: spec.rules.*.nonResourceRules.*.nonResourceURLs.*
        assert: self.matches('^((/[^/ *]+)*(/[*]?)?|[*])$') && self != ''
        message: '"${self}" is not a valid URL path'
        help: Start with "/", and use neither blanks nor "//". A "*" can only be the whole last segment.

  - id: priority-level-type
    description: A priority level is Limited, except the one named exempt, and fills the block of its type.
    match: {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: PriorityLevelConfiguration}
    at: spec
    let:
      expected: "object.metadata.?name.orValue('') == 'exempt' ? 'Exempt' : 'Limited'"
    help: Use the type Limited, with a block limited.
    cases:
      - assert: self.type == expected
        field: type
        message: ${path} must be ${expected} for a priority level of this name
      - when: self.type == expected
        assert: "expected == 'Limited' ? has(self.limited) && !has(self.exempt) : !has(self.limited)"
        message: the type ${expected} takes the block ${expected.lowerAscii()}, and no other

  - id: priority-level-shares
    description: Shares and percentages are not negative, and a level lends at most all its seats.
    help: Correct the value.
    cases:
      - at: spec.limited|exempt.nominalConcurrencyShares|borrowingLimitPercent
        assert: self >= 0
        message: ${path} cannot be negative
      - at: spec.limited.nominalConcurrencyShares
        requires: {kubernetes: "<1.30.0-0"}
        assert: self != 0
        message: ${path} can be 0 only from Kubernetes 1.30
      - at: spec.limited|exempt.lendablePercent
        assert: self >= 0 && self <= 100
        message: ${path} is ${self}, but must be from 0 to 100

  - id: priority-level-queuing
    description: Excess requests are rejected, or wait in queues from which each flow is dealt a hand.
    cases:
      - at: spec.limited.limitResponse
        assert: self.type in ['Queue', 'Reject']
        field: type
        message: ${path} must be Queue or Reject
        help: Correct it.
      - at: spec.limited.limitResponse
        when: self.type in ['Queue', 'Reject']
        assert: has(self.queuing) == (self.type == 'Queue')
        field: queuing
        message: ${path} must be set exactly when type is Queue
        help: "Write queuing: {} for the defaults, or remove it."
      - at: spec.limited.limitResponse.queuing.queues|handSize|queueLengthLimit
        assert: self > 0
        message: ${path} must be above zero
        help: Raise it, or leave it out.
      - at: spec.limited.limitResponse.queuing
        when: self.queues > 0 && self.handSize > 0
        let:
          # By hand size: queues to the power of handSize must fit the 60 bits of a flow's hash.
          mostQueues: "[10000000, 10000000, 1048576, 32768, 4096, 1024, 380, 181, 101, 64, 43, 32, 24, 19, 16]"
        assert: self.handSize <= self.queues && self.queues <= mostQueues[?self.handSize - 1].orValue(0)
        field: handSize
        message: a hand of ${self.handSize} cannot be dealt from ${self.queues} queues
        help: Keep handSize at most queues, and handSize times log2(queues) at most 60.
