# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: argocd
description: Generators for which an ApplicationSet makes no Applications.
source: argoproj/argo-cd 3.6, applicationset/generators
match: {part: ApplicationGenerator}

parts:
  ApplicationGenerator:
    - apiVersion: argoproj.io/*
      kind: ApplicationSet
      at: [spec.generators.*, spec.generators.*.matrix|merge.generators.*]

rules:
  - id: matrix-size
    description: A matrix pairs the results of two generators.
    at: matrix.generators
    assert: size(self) == 2
    message: a matrix needs exactly two generators, not ${size(self)}
    help: To combine three, make one of the two a matrix itself.

  - id: merge-inputs
    description: A merge lays the results of later generators over those of the first, paired by keys.
    cases:
      - at: merge.generators
        assert: size(self) >= 2
        message: a merge needs at least two generators
      - at: merge.mergeKeys
        assert: size(self) > 0
        message: a merge needs at least one key

  - id: list-element-text
    description: Without goTemplate, the parameters of a list are text.
    at: list.elements.*
    when: "!object.?spec.?goTemplate.orValue(false) && type(self) == map"
    help: 'Quote it, or set "goTemplate: true" and write parameters as {{ .name }}.'
    cases:
      - each: self.filter(name, name != 'values')
        assert: type(self[item]) in [string, null_type]
        field: "[${item}]"
        message: the parameter ${item} must be text
      - each: "type(self.?values.orValue(0)) == map ? self.values.map(name, name) : []"
        assert: type(self.values[item]) in [string, null_type]
        field: values[${item}]
        message: the parameter values.${item} must be text
