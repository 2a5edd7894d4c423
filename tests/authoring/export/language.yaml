# Each key of the rule language once, on kinds that a real server takes. See language.test.yaml.
apiVersion: policycheck/v1
kind: Policy
name: language
match: {apiVersion: example.com/v1, kind: Mouse}

params: {most: 3, mixed: [1, two], limits: {cpu: 2, zone: a}}

let:
  spec: object.?spec.orValue({})
  maybeOwner: object.?spec.?owner

functions:
  # Its `x` must not capture the caller's.
  isListed: {params: [name], body: "spec.?listed.orValue([]).exists(x, x == name)"}

parts:
  Leg:
    - {kind: Mouse, at: spec.legs.*, when: "!self.?spare.orValue(false)"}
    - {kind: Mouse, at: spec.draftLeg, incomplete: true}
  Paw:
    - {part: Leg, at: paw}
    - {kind: Mouse, at: spec.hand, let: {mostToes: self.allowed}}
    - {kind: Mouse, at: spec.foot}
    - {kind: Mouse, at: spec.foot}

defaults:
  - {at: spec.tail, values: {length: 10}}
  - {at: spec.ears, remove: [tag]}
  - {at: spec.whiskers.*, field: size.width, value: self.length * 2}

rules:
  - id: immutable
    at: spec.colour
    assert: self == oldSelf
    message: ${path} was ${oldSelf}, and cannot become ${self}
  - id: team-immutable
    description: A Deployment stays with its team.
    match: {apiVersion: apps/v1, kind: Deployment}
    at: metadata
    assert: self.?labels.?team == oldSelf.?labels.?team
    field: labels[team]
  - id: port-name-immutable
    description: Containers pair by name, and their ports by number.
    match: {part: Container, kind: Deployment}
    at: ports.*.name
    assert: self == oldSelf
  - id: paired
    at: spec.legs.*.length
    assert: self >= oldSelf
  - id: paired-by-key
    at: spec.scores.*
    assert: self >= oldSelf && has(oldRoot.spec)
  - id: optional-old
    at: spec.age
    optionalOldSelf: true
    assert: "oldSelf.hasValue() ? self <= oldSelf.value() + 1 : self == 0"
  - id: operations
    cases:
      - {operation: create, at: spec.adopted, assert: "false"}
      - {operation: update, at: spec.born, assert: "false"}
  - id: capture
    at: spec.wanted
    assert: self.all(x, isListed(x))
  - id: each
    at: spec.stock
    each: self
    let: {amount: "self[item]"}
    assert: amount <= params.most
    field: "[${item}]"
    message: 100% of ${toJson(item)} is ${amount}, in ${[1, 'a']}
    help: |
      Keep to
      ${params.most}.
  - id: choice
    at: spec.limits|requests.*
    assert: self < 10 && has(parent.ok)
    message: "${key} is ${self}"
  - id: choice-key
    at: spec.left|right
    assert: self == key
  - id: keys
    at: spec.names
    assert: "['short'].all(field, self[?field].orValue({}).all(k, size(k) < 3 && k.matches('^a')))"
  - id: index
    at: spec.queue[1]
    assert: self != parent.queue[0]
  - id: dotted
    at: metadata.annotations[example.com/mood]
    severity: warning
    assert: cel.bind(m, self.lowerAscii(), m == 'calm' || m == 'glad')
  - id: mixed-types
    at: spec.mixed
    assert: >-
      self in params.mixed || size(object.kind) == 1.0
      || (self == 'cpu' ? params.limits.cpu : params.limits.zone) == 2
  - id: untyped
    at: spec.happy
    assert: self
  - id: optional-let
    when: maybeOwner.?name.hasValue()
    assert: maybeOwner.name.value() != 'cat'
    field: $.spec.owner.name
  - id: failing-when
    at: spec.trap
    when: self.armed
    assert: "true"
  - id: unique
    at: [spec.legs.*, spec.arms.*]
    unique: self.?name.orValue(null)
    field: name
  - id: unique-in-part
    match: {part: Leg}
    each: self.?rings.orValue([])
    unique: item
    message: the ring ${item} is there twice
  - id: toes
    match: {part: Paw}
    at: toes
    whereIncomplete: warn
    assert: self <= mostToes && root.toes == self
  - id: finished
    match: {part: Leg}
    whereIncomplete: skip
    assert: has(self.name)
  - id: defaulted
    cases:
      - {at: spec.ears, assert: "!has(self.tag)"}
      - {at: spec.tail, assert: self.length < 10}
      - {at: spec.whiskers.*.size.*, assert: self < 10}
  - id: schema
    at: spec.cage
    field: size
    message: this is no cage
    schema:
      type: object
      required: [size]
      additionalProperties: false
      properties:
        size: {type: integer, minimum: 1, exclusiveMaximum: 5}
        toys: {type: array, maxItems: 2, items: {anyOf: [{enum: [wheel, 7]}, {type: string, pattern: ^ball}]}}
  - id: selected
    match:
      - {apiVersion: v1, kind: Config*, name: "l?b-[!a]*", namespace: default}
      - {apiVersion: "*.com/*", kind: Mouse, labels: {example.com/lab: "yes"}}
    assert: "false"
    message: "no"
  - id: long-message
    at: spec.story
    assert: "false"
    message: ${self}${self}${self}${self}${self}${self}${self}${self}
  - id: later
    requires: {kubernetes: ">=9.0.0"}
    assert: "false"
---
apiVersion: policycheck/v1
kind: Policy
name: language
let: {mostToes: "5"}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: mice.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Mouse, plural: mice}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
