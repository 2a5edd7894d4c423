# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: grove
description: Grove's PodCliqueSet, its cliques and their pods.
source: ai-dynamo/grove v0.1.0-alpha.12-rc1, operator/internal/webhook/admission/pcs
component: grove
aliases: [grove-charts]
uses: [kubernetes]
match: &set {apiVersion: grove.io/v1alpha1, kind: PodCliqueSet}

kinds:
  - {<<: *set, rewritten: true, schema: "builtin:grove/pod-clique-set.yaml#/$defs/PodCliqueSet"}

parts:
  PodSpec:
    - {<<: *set, at: spec.template.cliques.*.spec.podSpec}
  Labels:
    - {<<: *set, at: spec.template.cliques.*.labels}
  Annotations:
    - {<<: *set, at: spec.template.cliques.*.annotations}
  ResourceClaimSpec:
    - {<<: *set, at: spec.template.resourceClaimTemplates.*.templateSpec.spec}

defaults:
  - at: spec.template.cliques.*.spec
    values: {replicas: 1, roleName: ""}
  - at: spec.template.cliques.*.spec
    field: minAvailable
    value: self.?replicas.orValue(1)

let:
  cliques: byField(object.spec.template.cliques, 'name')
  startsExplicitly: object.spec.template.cliqueStartupType == 'CliqueStartupTypeExplicit'

functions:
  awaitedBy:
    params: [names]
    body: (names + names.map(name, cliques[?name].?spec.?startsAfter.orValue([])).flatten()).distinct()

rules:
  - id: role-repeated
    description: Each clique has a role of its own.
    at: spec.template.cliques.*.spec.roleName
    unique: self
    message: the roleName "${self}" is already used at ${first}
    help: Give each clique a different roleName.

  - id: name-length
    description: Pods are named after the set, the scaling group and the clique, which may have 45 characters together.
    let:
      length: size(object.metadata.?name.orValue('') + group + self)
    assert: length <= 45
    message: >-
      the names of the set${group == '' ? '' : ', the scaling group'} and the clique have ${length} characters together,
      and at most 45 are allowed
    help: Shorten them by ${length - 45}.
    cases:
      - {at: spec.template.cliques.*.name, when: "!(self in groupedCliques)", let: {group: "''"}}
      - {at: spec.template.podCliqueScalingGroups.*.cliqueNames.*, let: {group: parent.name}}

  - id: starts-after
    description: A clique starts after other cliques of its set, and not in a circle.
    at: spec.template.cliques.*.spec.startsAfter.*
    when: startsExplicitly
    help: Name other cliques, each once, that do not wait for this one.
    cases:
      - assert: self in cliques
        message: there is no clique "${self}"${suggestion(self, cliques)}
      - assert: parent.startsAfter.indexOf(self) == key
        message: the clique ${self} is already listed
      - at: spec.template.cliques.*
        assert: "!(self.name in awaitedBy(awaitedBy(awaitedBy(awaitedBy(self.spec.?startsAfter.orValue([]))))))"
        field: spec.startsAfter
        message: the clique ${self.name} waits for itself, through startsAfter

  - id: pod-placement
    description: Grove places the pods of a set as one gang, through one scheduler.
    at: spec.template.cliques.*.spec.podSpec
    cases:
      - operation: create
        each: "['nodeName', 'topologySpreadConstraints']"
        assert: self[?item].orValue('') == ''
        field: ${item}
        pointAt: key
        message: the pods of a clique cannot have ${item}
        help: Use a nodeSelector, or a topologyConstraint.
      # Pods that name none get the operator's default, which may be any.
      - let:
          named: >-
            object.spec.template.cliques.map(clique, clique.spec.podSpec.?schedulerName.orValue(''))
              .filter(name, !(name in ['', 'default-scheduler']))
        when: self.?schedulerName.orValue('') in named
        assert: self.schedulerName == named[0]
        field: schedulerName
        message: this clique uses the scheduler ${self.schedulerName}, but another uses ${named[0]}
        help: Use one scheduler for all cliques.

  - id: variable-name
    description: Grove takes only the classic names of variables, though Kubernetes takes more.
    at: spec.template.cliques.*.spec.podSpec.containers|initContainers.*.env.*.name
    assert: self.matches('^[-._a-zA-Z][-._a-zA-Z0-9]*$')
    message: Grove refuses a variable named "${self}"
    help: Use letters, digits, "_", "-" and ".", and do not start with a digit.

  - id: termination-delay
    description: The time for which a broken gang is kept is a positive duration.
    at: spec.template.terminationDelay
    assert: isDuration(self) && duration(self) > duration('0s')
    message: terminationDelay is "${self}", which is not a time above zero
    help: Give a duration in h, m and s, such as 4h. There is no unit for days.
