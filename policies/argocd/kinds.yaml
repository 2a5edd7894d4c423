# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: argocd
description: Argo CD's kinds, and the places where an application is described.
source: argoproj/argo-cd 3.6, manifests/crds

kinds:
  - {apiVersion: argoproj.io/v1alpha1, kind: Application, schema: "builtin:argocd/application.yaml#/$defs/Application"}
  - {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, schema: "builtin:argocd/application-set.yaml#/$defs/ApplicationSet"}
  - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, schema: "builtin:argocd/project.yaml#/$defs/AppProject"}

parts:
  ApplicationSpec:
    - {apiVersion: argoproj.io/*, kind: Application, at: spec}
    # A patch, or a generator's own template, may replace any field of this one.
    - apiVersion: argoproj.io/*
      kind: ApplicationSet
      at: spec.template.spec
      when: "!has(object.spec.templatePatch) && !toJson(object.spec.?generators.orValue([])).contains('\"template\":')"

  # Only the sources that count: a hydrator hides all others, and sources hides source.
  ApplicationSource:
    - {part: ApplicationSpec, at: sources.*, when: "!has(parent.sourceHydrator)"}
    - {part: ApplicationSpec, at: source, when: "!has(parent.sourceHydrator) && size(parent.?sources.orValue([])) == 0"}

let:
  argoKinds: "['Application', 'ApplicationSet', 'AppProject']"

functions:
  isLiteral:
    description: Whether the text is final, with no template or variable left in it.
    params: [text]
    body: "!text.contains('{{') && !text.contains('${')"

rules:
  # Argo's other projects share the group, so only a near miss is a fault.
  - id: unknown-kind
    description: A kind is found only by its exact name.
    match: {apiVersion: argoproj.io/*}
    at: kind
    let:
      meant: nearest(self, argoKinds)
    assert: self in knownKinds || !meant.hasValue()
    message: Argo CD has no kind ${self}
    help: Did you mean ${meant.orValue('')}?

  - id: unknown-version
    description: Argo CD serves one version, and no other can be checked.
    severity: warning
    match: {apiVersion: argoproj.io/*, kind: [Application, ApplicationSet, AppProject]}
    at: apiVersion
    assert: self in knownKinds[?object.kind].orValue([])
    message: ${object.kind} is not known as ${self}, so its fields are not checked
    help: Use argoproj.io/v1alpha1. If your Argo CD is newer than this check, give its CRDs to --policy.
