# The ids of `lint`. Each example is a policy without its header.

policy/invalid:
  description: A policy has only known keys, with values that can be read.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        asert: self <= 20
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= 20

policy/duplicate-id:
  description: No two rules of a policy have one id.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - {id: cap, at: spec.replicas, assert: self <= 20}
      - {id: cap, at: spec.replicas, assert: self >= 2}
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - {id: cap, at: spec.replicas, assert: self <= 20}
      - {id: floor, at: spec.replicas, assert: self >= 2}

policy/unknown-kind:
  description: Each kind and apiVersion that a policy names exists.
  bad: |
    match: {apiVersion: apps/v1, kind: Deploymnet}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= 20
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= 20

policy/unknown-part:
  description: Each part that a policy names is defined.
  bad: |
    match: {part: Containers}
    rules:
      - {id: example, assert: has(self.livenessProbe)}
  good: |
    match: {part: Container}
    rules:
      - {id: example, assert: has(self.livenessProbe)}

policy/unknown-field:
  description: Each field in `at`, `field` and CEL is in the schema of what matches.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replica
        assert: self <= 20
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= 20

policy/unknown-value:
  description: A field is not compared with a misspelling of one of its choices.
  severity: warning
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.strategy.type
        assert: self != 'ReCreate'
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.strategy.type
        assert: self != 'Recreate'

policy/unknown-variable:
  description: Each variable is defined where it is read.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: slef <= 20
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= 20

policy/unknown-function:
  description: Each function that is called exists.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: metadata.name
        assert: self.startswith('team-')
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: metadata.name
        assert: self.startsWith('team-')

policy/unknown-param:
  description: Each param that is read is among the policy's `params`.
  bad: |
    params: {maxReplicas: 20}
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= params.maxReplica
  good: |
    params: {maxReplicas: 20}
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= params.maxReplicas

policy/unknown-component:
  description: No component in `requires` is a misspelling of a known one.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        requires: {kuberentes: ">=1.30.0"}
        at: spec.replicas
        assert: self <= 20
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        requires: {kubernetes: ">=1.30.0"}
        at: spec.replicas
        assert: self <= 20

policy/unguarded-read:
  description: A field that can be absent is read only behind a guard.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec
        assert: self.minReadySeconds >= 5
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec
        assert: self.?minReadySeconds.orValue(0) >= 5

policy/wrong-type:
  description: Operators, functions and keys such as `assert` get the types they take.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= '20'
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec.replicas
        assert: self <= 20

policy/bad-literal:
  description: Each regex, quantity, duration or other constant in CEL can be read.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: metadata.name
        assert: self.matches('^(web|api-')
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: metadata.name
        assert: self.matches('^(web|api)-')

policy/bad-schema:
  description: "Each schema is one: its keywords, patterns and references are valid."
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: metadata
        schema: {requires: [labels]}
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: metadata
        schema: {required: [labels]}

policy/constant-assertion:
  description: An assertion can both hold and fail, unless it is plain `false`.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec
        # The server fills in replicas, and rules see that.
        assert: has(self.replicas)
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: spec
        # The server fills in replicas, and rules see that.
        assert: self.replicas >= 2

policy/absent-passes:
  description: A rule that demands something of a value does not pass an object that lacks the value.
  bad: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        at: metadata.labels
        assert: "'team' in self"
  good: |
    match: {apiVersion: apps/v1, kind: Deployment}
    rules:
      - id: example
        required: metadata.labels.team

policy/never-applies:
  description: Something can satisfy a rule's `match`, `at` and `when` together.
  bad: |
    match: {apiVersion: apps/v1, kind: [Deployment, StatefulSet]}
    rules:
      - id: example
        at: spec.replicas
        when: object.kind == 'DaemonSet'
        assert: self <= 20
  good: |
    match: {apiVersion: apps/v1, kind: [Deployment, StatefulSet]}
    rules:
      - id: example
        at: spec.replicas
        when: object.kind == 'StatefulSet'
        assert: self <= 20
