# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: Flux's kinds, and the versions in which they are served.
source: the CRDs of Flux 2.6 to 2.9
component: flux

kinds:
  - apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    schema: builtin:flux/kustomization.yaml#/$defs/Kustomization
  - apiVersion: [kustomize.toolkit.fluxcd.io/v1beta2, kustomize.toolkit.fluxcd.io/v1beta1]
    kind: Kustomization
    schema: builtin:flux/kustomization.yaml#/$defs/BetaKustomization
  - apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    schema: builtin:flux/helm-release.yaml#/$defs/HelmRelease
  - apiVersion: [helm.toolkit.fluxcd.io/v2beta2, helm.toolkit.fluxcd.io/v2beta1]
    kind: HelmRelease
    schema: builtin:flux/helm-release.yaml#/$defs/BetaHelmRelease

  - apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    schema: builtin:flux/sources.yaml#/$defs/GitRepository
  - apiVersion: [source.toolkit.fluxcd.io/v1beta2, source.toolkit.fluxcd.io/v1beta1]
    kind: GitRepository
    schema: builtin:flux/sources.yaml#/$defs/BetaGitRepository
  - apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmChart
    schema: builtin:flux/sources.yaml#/$defs/HelmChart
  - apiVersion: [source.toolkit.fluxcd.io/v1beta2, source.toolkit.fluxcd.io/v1beta1]
    kind: HelmChart
    schema: builtin:flux/sources.yaml#/$defs/BetaHelmChart
  - apiVersion: source.toolkit.fluxcd.io/v1
    kind: Bucket
    schema: builtin:flux/sources.yaml#/$defs/Bucket
  - apiVersion: [source.toolkit.fluxcd.io/v1beta2, source.toolkit.fluxcd.io/v1beta1]
    kind: Bucket
    schema: builtin:flux/sources.yaml#/$defs/BetaBucket
  - apiVersion: [source.toolkit.fluxcd.io/v1, source.toolkit.fluxcd.io/v1beta2, source.toolkit.fluxcd.io/v1beta1]
    kind: HelmRepository
    schema: builtin:flux/sources.yaml#/$defs/HelmRepository
  - apiVersion: [source.toolkit.fluxcd.io/v1, source.toolkit.fluxcd.io/v1beta2]
    kind: OCIRepository
    schema: builtin:flux/sources.yaml#/$defs/OCIRepository
  - apiVersion: source.toolkit.fluxcd.io/v1
    kind: ExternalArtifact
    schema: builtin:flux/sources.yaml#/$defs/ExternalArtifact
  - apiVersion: source.extensions.fluxcd.io/v1beta1
    kind: ArtifactGenerator
    schema: builtin:flux/artifact-generator.yaml#/$defs/ArtifactGenerator

  - apiVersion: [notification.toolkit.fluxcd.io/v1beta3, notification.toolkit.fluxcd.io/v1beta2, notification.toolkit.fluxcd.io/v1beta1]
    kind: Alert
    schema: builtin:flux/notifications.yaml#/$defs/Alert
  - apiVersion: [notification.toolkit.fluxcd.io/v1beta3, notification.toolkit.fluxcd.io/v1beta2, notification.toolkit.fluxcd.io/v1beta1]
    kind: Provider
    schema: builtin:flux/notifications.yaml#/$defs/Provider
  - apiVersion: [notification.toolkit.fluxcd.io/v1, notification.toolkit.fluxcd.io/v1beta2, notification.toolkit.fluxcd.io/v1beta1]
    kind: Receiver
    schema: builtin:flux/notifications.yaml#/$defs/Receiver

  - apiVersion: [image.toolkit.fluxcd.io/v1, image.toolkit.fluxcd.io/v1beta2, image.toolkit.fluxcd.io/v1beta1]
    kind: ImageRepository
    schema: builtin:flux/images.yaml#/$defs/ImageRepository
  - apiVersion: [image.toolkit.fluxcd.io/v1, image.toolkit.fluxcd.io/v1beta2, image.toolkit.fluxcd.io/v1beta1]
    kind: ImagePolicy
    schema: builtin:flux/images.yaml#/$defs/ImagePolicy
  - apiVersion: [image.toolkit.fluxcd.io/v1, image.toolkit.fluxcd.io/v1beta2, image.toolkit.fluxcd.io/v1beta1]
    kind: ImageUpdateAutomation
    schema: builtin:flux/images.yaml#/$defs/ImageUpdateAutomation

let:
  group: object.apiVersion.split('/')[0]
  # Each of Flux's kinds, with its apiVersions. The current one comes first.
  fluxKinds: >-
    knownKinds.transformMap(kind, known, known.exists(version, isFlux(version)), known.filter(version, isFlux(version)))
  # The kind's own CRD knows the installed release, so rules that stand in for it keep quiet.
  hasCrd: >-
    objects('apiextensions.k8s.io', 'CustomResourceDefinition')
    .exists(crd, crd.?spec.?group.orValue('') == group && crd.?spec.?names.?kind.orValue('') == object.kind)

functions:
  isFlux:
    params: [apiVersion]
    body: apiVersion.matches(r'^[a-z]+\.(toolkit|extensions)\.fluxcd\.io/')
  hasVariable:
    description: Whether Flux will still substitute a part of the text.
    params: [text]
    body: text.contains('${')

rules:
  - id: unknown-kind
    description: A kind is found only by its exact name, in its own group.
    match: {apiVersion: "*.toolkit.fluxcd.io/*"}
    when: "!hasCrd"
    cases:
      - at: kind
        let:
          meant: nearest(self, fluxKinds)
        assert: self in fluxKinds || !meant.hasValue()
        message: Flux has no kind ${self}
        help: Did you mean ${meant.orValue('')}?
      - at: apiVersion
        let:
          known: fluxKinds[?object.kind].orValue([])
        assert: size(known) == 0 || known.exists(version, version.startsWith(group + '/'))
        message: there is no ${object.kind} in ${group}
        help: Use ${known[0]}.

  - id: unknown-version
    description: Each kind is served in certain versions only, and no other can be checked.
    severity: warning
    match: {apiVersion: "*.fluxcd.io/*"}
    at: apiVersion
    let:
      known: fluxKinds[?object.kind].orValue([]).filter(version, version.startsWith(group + '/'))
    assert: size(known) == 0 || self in known
    message: ${object.kind} is not known as ${self}, so its fields are not checked
    help: Use ${known[0]}. If your Flux is newer than this check, give its CRDs to --policy.

  - id: removed-version
    description: Flux 2.7, 2.8 and 2.9 each stopped serving some beta versions.
    match: {apiVersion: "*.toolkit.fluxcd.io/*"}
    at: apiVersion
    let:
      removal: >-
        self.endsWith('beta1') ? '2.7' : group.matches(r'^(image|notification)\.') ? '2.9' : '2.8'
    when: >-
      'flux' in versions && self.matches('beta[12]$') && self in fluxKinds[?object.kind].orValue([]) && !hasCrd
    assert: inRange(versions.flux, '<' + removal + '.0')
    message: Flux ${removal} and later do not serve ${object.kind} as ${self}
    help: Use ${fluxKinds[object.kind][0]}. "flux migrate -f ." rewrites a repository.
