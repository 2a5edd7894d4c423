# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Selectors of labels and of nodes, wherever they are embedded.
source: kubernetes/apimachinery, pkg/apis/meta/v1/validation/validation.go
match: {part: [LabelSelector, NodeSelectorTerm]}
whereIncomplete: warn

rules:
  - id: selector-operator
    description: A label selector compares with In, NotIn, Exists or DoesNotExist.
    match: {part: LabelSelector}
    at: matchExpressions.*.operator
    assert: self in ['In', 'NotIn', 'Exists', 'DoesNotExist']
    message: '"${self}" is not an operator of label selectors'
    help: Use In, NotIn, Exists or DoesNotExist.

  - id: selector-key
    description: A selector asks about a key that a label could have.
    at: matchExpressions.*.key
    assert: isQualifiedName(self)
    message: '"${self}" is not a valid label key'
    help: >-
      Use at most 63 letters, digits, dashes, underscores and dots, with a letter or digit at
      each end, after an optional prefix such as example.com/.

  - id: selector-value
    description: A selector compares with values that a label could have.
    at: matchExpressions.*.values.*
    assert: isLabelValue(self) || anyNodeLabelValue
    cases:
      - match: {part: LabelSelector}
      - {match: {part: NodeSelectorTerm}, requires: {kubernetes: ">=1.33.0-0"}}
      - {match: {part: NodeSelectorTerm}, requires: {kubernetes: "<1.33.0-0"}, severity: warning}
    message: '"${self}" is not a valid label value'
    help: Use at most 63 letters, digits, dashes, underscores and dots, with a letter or digit at each end.

  - id: selector-value-count
    description: The operator of a selector decides how many values it takes.
    at: matchExpressions.*
    let:
      count: size(self.?values.orValue([]))
    field: values
    cases:
      - when: self.operator in ['In', 'NotIn']
        assert: count > 0
        message: the operator ${self.operator} needs at least one value
        help: List the values, or use Exists or DoesNotExist.
      - when: self.operator in ['Exists', 'DoesNotExist']
        assert: count == 0
        message: the operator ${self.operator} takes no values
        help: Remove the values, or use In or NotIn.
      - match: {part: NodeSelectorTerm}
        when: self.operator in ['Gt', 'Lt']
        assert: count == 1
        message: the operator ${self.operator} takes exactly one value
        help: Give one whole number, in quotes.

  - id: node-field-selector
    description: A selector of node fields compares the node's name with one name.
    source: kubernetes/kubernetes, pkg/apis/core/validation/validation.go
    match: {part: NodeSelectorTerm}
    cases:
      - at: matchFields.*.key
        assert: self == 'metadata.name'
        message: nodes cannot be selected by the field "${self}"
        help: Use metadata.name, or select by a label with matchExpressions.
      - at: matchFields.*.operator
        assert: self in ['In', 'NotIn']
        message: matchFields cannot use the operator "${self}"
        help: Use In or NotIn.
      - at: matchFields.*
        when: self.operator in ['In', 'NotIn']
        assert: size(self.?values.orValue([])) == 1
        field: values
        message: matchFields takes exactly one value
        help: Give each node a term of its own.
      - at: matchFields.*.values.*
        assert: isSubdomain(self)
        message: '"${self}" cannot name a node'
        help: Give the node's name, in lower-case letters, digits, dashes and dots.
