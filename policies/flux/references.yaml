# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: References from one of Flux's objects to another.
source: the API references of Flux 2.9

let:
  ownName: object.?metadata.?name.orValue('')
  ownNamespace: object.?metadata.?namespace.orValue('')
  # The kind that a reference without one leads to. Places below replace it.
  impliedKind: object.kind

functions:
  stemOf:
    description: A name without the digits and single letters that tell siblings apart, as in app-1 or zone-b.
    params: [name]
    body: name.findAll('[^-0-9]{2,}').join('-')
  # What the set lacks is often made elsewhere, so absence alone is no fault. An object that is not built
  # may lack its namespace or be given another, so its name counts as present in all of them.
  danglingReference:
    description: The name that was probably meant, if the reference seems to lead nowhere.
    params: [apiGroup, kind, space, name]
    body: >-
      hasVariable(name) || lookup(apiGroup, kind, space, name).hasValue() ? optional.none()
      : nearestName(apiGroup, kind, space, name).or(nearestName(apiGroup, kind, '', name)).optFlatMap(near,
        stemOf(near) == stemOf(name) || objects(apiGroup, kind).exists(other, other.?metadata.?name.orValue('') == name)
        ? optional.none() : optional.of(near))

parts:
  FluxReference:
    - apiVersion: "*.toolkit.fluxcd.io/*"
      kind: [Kustomization, HelmRelease, HelmChart, ImageUpdateAutomation]
      at: [spec.sourceRef, spec.chartRef, spec.chart.spec.sourceRef, spec.dependsOn.*]
    - {apiVersion: source.toolkit.fluxcd.io/*, kind: GitRepository, at: spec.include.*.repository}
    - {apiVersion: source.extensions.fluxcd.io/*, kind: ArtifactGenerator, at: spec.sources.*}
    - apiVersion: notification.toolkit.fluxcd.io/*
      kind: Alert
      at: spec.providerRef
      let: {impliedKind: "'Provider'"}
    - apiVersion: image.toolkit.fluxcd.io/*
      kind: ImagePolicy
      at: spec.imageRepositoryRef
      let: {impliedKind: "'ImageRepository'"}

rules:
  - id: dangling-reference
    description: An object waits for ever for a source, dependency or provider whose name is misspelt.
    severity: warning
    match: {part: FluxReference}
    let:
      kind: self.?kind.orValue(impliedKind)
      meant: danglingReference(fluxKinds[kind][0].split('/')[0], kind, self.?namespace.orValue(ownNamespace), self.name)
      # Nobody means the object itself, or a dependency that is listed already.
      taken: >-
        kind == object.kind ? [ownName] + dyn(object).?spec.?dependsOn.orValue([]).map(other, other.name) : []
    when: kind in fluxKinds
    assert: "!meant.hasValue() || meant.value() in taken"
    field: name
    message: there is no ${kind} "${self.name}" here; did you mean "${meant.orValue('')}"?
    help: Correct the name, unless that ${kind} is made elsewhere.

  - id: removed-reference
    description: An object stops when something that it names is removed.
    severity: warning
    yieldsTo: [flux/dangling-reference]
    cases:
      - match: {part: FluxReference}
        let:
          kind: self.?kind.orValue(impliedKind)
        when: kind in fluxKinds
        assert: "!wasRemoved(fluxKinds[kind][0].split('/')[0], kind, self.?namespace.orValue(ownNamespace), self.name)"
      - match: {apiVersion: "*.toolkit.fluxcd.io/*", kind: [Kustomization, HelmRelease]}
        at: [spec.valuesFrom.*, spec.postBuild.substituteFrom.*]
        let:
          kind: self.kind
        when: kind in ['ConfigMap', 'Secret'] && !self.?optional.orValue(false)
        assert: "!wasRemoved('', kind, ownNamespace, self.name)"
    field: name
    message: this change removes the ${kind} "${self.name}"
    help: Remove this reference too, or keep that ${kind}.
