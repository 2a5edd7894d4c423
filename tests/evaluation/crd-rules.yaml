# Each scenario: the schema of a Widget's `spec` (or `root`), the `old` spec if any, and a list of
# new specs, each with its outcome. An outcome is "accept", "warn", or the path of the one error.
# kube-apiserver 1.34.3 gives the same verdicts.

- name: message expression and field path
  spec:
    type: object
    properties: {min: {type: integer}, limits: {type: object, additionalProperties: {type: integer}}}
    x-kubernetes-validations:
      - {rule: "!has(self.min) || self.min < 5", fieldPath: .min, messageExpression: "'min is %d'.format([self.min])"}
      - {rule: "!has(self.limits) || !('a.b' in self.limits)", fieldPath: ".limits['a.b']", message: fixed, messageExpression: "' '"}
  new:
    - [{min: 4}, accept]
    - [{min: 5}, spec.min, min is 5]
    - [{limits: {a.b: 1}}, "spec.limits[a.b]", fixed]

- name: an evaluation error stands at the rule
  spec:
    type: object
    properties: {min: {type: integer, nullable: true}}
    x-kubernetes-validations: [{rule: self.min < 5, fieldPath: .min}]
  new:
    - [{}, spec, no such key]
    - [{min: null}, spec, no such key]
    - [{min: 5}, spec.min, "failed rule: self.min < 5"]
    - [{min: a}, spec.min, must be an integer]

- name: escaping
  spec:
    type: object
    properties:
      a-b: {type: integer}
      a__b.c/d: {type: integer}
      namespace: {type: integer}
      in: {type: integer}
      map: {type: object, additionalProperties: {type: integer}}
    x-kubernetes-validations:
      - rule: self.a__dash__b + self.a__underscores__b__dot__c__slash__d + self.namespace + self.__namespace__ + self.__in__ + self.map['x-y'] == 6
  new:
    - [{a-b: 1, a__b.c/d: 1, namespace: 1, in: 1, map: {x-y: 1}}, accept]
    - [{a-b: 2, a__b.c/d: 1, namespace: 1, in: 1, map: {x-y: 1}}, spec]
    - [{a-b: x, a__b.c/d: 1, namespace: 1, in: 1, map: {x-y: 1}}, spec.a-b]

- name: types follow the schema
  spec:
    type: object
    properties:
      day: {type: string, format: date, x-kubernetes-validations: [{rule: self.getDayOfWeek() == 4}]}
      at: {type: string, format: date-time, x-kubernetes-validations: [{rule: "self < timestamp('2026-01-01T00:00:00Z')"}]}
      wait: {type: string, format: duration, x-kubernetes-validations: [{rule: "self == duration('48h')"}]}
      key: {type: string, format: byte, x-kubernetes-validations: [{rule: "self == b'hi'"}]}
      share: {type: number, x-kubernetes-validations: [{rule: self / 2.0 == 1.5}]}
      port: {x-kubernetes-int-or-string: true, x-kubernetes-validations: [{rule: "type(self) == int ? self > 0 : self == 'http'"}]}
  new:
    - [{day: "2026-01-15", at: "2026-01-01T00:30:00+01:00", wait: 2d, key: aGk=, share: 3, port: http}, accept]
    - [{day: "2026-01-16"}, spec.day]
    - [{at: "2026-01-01T00:30:00Z"}, spec.at]
    - [{wait: 1d}, spec.wait]
    - [{key: aG8=}, spec.key]
    - [{port: 0}, spec.port]

- name: the root sees the name, and not the file's status
  status: true
  root:
    x-kubernetes-validations:
      - rule: self.metadata.name == self.spec && self.kind == 'Widget' && !has(self.status)
  spec: {type: string}
  new:
    - [demo, accept]
    - [other, ""]

- name: an embedded resource
  spec:
    type: object
    x-kubernetes-embedded-resource: true
    x-kubernetes-preserve-unknown-fields: true
    x-kubernetes-validations: [{rule: "self.kind == 'Pod' && self.metadata.name == 'a'"}]
  new:
    - [{apiVersion: v1, kind: Pod, metadata: {name: a}}, accept]
    - [{apiVersion: v1, kind: Pod, metadata: {name: b}}, spec]

- name: a null item is not validated
  spec:
    type: array
    items: {type: integer, nullable: true, x-kubernetes-validations: [{rule: self > 0}]}
  new:
    - [[1, null], accept]
    - [[null, 0], "spec[1]"]

- name: transitions in a map list and a map
  spec:
    type: object
    properties:
      list:
        type: array
        maxItems: 9
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [id, zone]
        items:
          type: object
          required: [id]
          properties:
            id: {type: integer}
            zone: {type: string, default: a}
            size: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf, messageExpression: "'was %d'.format([oldSelf])"}]}
      map: {type: object, additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}}
  old: {list: [{id: 1, size: 5}, {id: 1, zone: b, size: 1}], map: {a: 5}}
  new:
    - [{list: [{id: 1, zone: b, size: 1}, {id: 1, zone: a, size: 5}], map: {b: 1}}, accept]
    - [{list: [{id: 2, size: 1}, {id: 1, size: 4}]}, "spec.list[1].size", was 5]
    - [{map: {a: 4}}, "spec.map[a]"]

- name: a map list is equal in any order
  spec:
    type: array
    maxItems: 9
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [id]
    items: {type: object, required: [id], properties: {id: {type: integer}, size: {type: integer}}}
    x-kubernetes-validations: [{rule: self == oldSelf}]
  old: [{id: 1, size: 1}, {id: 2}]
  new:
    - [[{id: 2}, {id: 1, size: 1}], accept]
    - [[{id: 2}, {id: 1, size: 2}], spec]

- name: an optional old value
  spec:
    type: object
    properties:
      a: &once {type: integer, x-kubernetes-validations: [{rule: "self < 5 || oldSelf.hasValue()", optionalOldSelf: true}]}
      b: *once
  old: {a: 1}
  new:
    - [{a: 9}, accept]
    - [{a: 1, b: 9}, spec.b]

- name: ratcheting
  spec:
    type: object
    properties:
      note: {type: string}
      size: &small {type: integer, x-kubernetes-validations: [{rule: self < 5}]}
      sizes: {type: array, items: *small}
  old: {size: 9, sizes: [9]}
  new:
    - [{size: 9, sizes: [9], note: a}, warn]
    - [{size: 8}, spec.size]
    - [{sizes: [9, 1]}, "spec.sizes[0]"]

- name: a transition rule is never forgiven
  spec:
    type: object
    properties:
      note: {type: string}
      size: {type: integer, x-kubernetes-validations: [{rule: self > oldSelf}]}
  old: {size: 9}
  new: [[{size: 9, note: a}, spec.size]]

- name: an evaluation error is never forgiven
  spec:
    type: object
    properties:
      note: {type: string}
      size: {type: integer, x-kubernetes-validations: [{rule: 1 / self > 0}]}
  old: {size: 0}
  new: [[{size: 0, note: a}, spec.size]]
