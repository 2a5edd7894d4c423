# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: Fields whose choices grow with Flux's releases, or with other operators. Their schemas have no enum.
source: the CRDs of Flux 2.9

let:
  clouds: "['generic', 'aws', 'azure', 'gcp']"
  # The Flux Operator adds these to the CRDs that it installs.
  operatorKinds: "['FluxInstance', 'ResourceSet', 'ResourceSetInputProvider']"
  watchedKinds: >-
    ['Kustomization', 'HelmRelease', 'GitRepository', 'OCIRepository', 'HelmRepository', 'HelmChart', 'Bucket',
    'ExternalArtifact', 'ArtifactGenerator', 'ImageRepository', 'ImagePolicy', 'ImageUpdateAutomation'] + operatorKinds
  providerTypes: >-
    ['alertmanager', 'azuredevops', 'azureeventhub', 'bitbucket', 'bitbucketserver', 'datadog', 'discord', 'generic',
    'generic-hmac', 'gitea', 'giteapullrequestcomment', 'github', 'githubdispatch', 'githubpullrequestcomment', 'gitlab',
    'gitlabmergerequestcomment', 'googlechat', 'googlepubsub', 'grafana', 'lark', 'matrix', 'msteams', 'nats', 'opsgenie',
    'otel', 'pagerduty', 'rocket', 'sentry', 'slack', 'telegram', 'webex', 'zulip']
  receiverTypes: >-
    ['acr', 'bitbucket', 'cdevents', 'dockerhub', 'gcr', 'generic', 'generic-hmac', 'generic-oidc', 'github', 'gitlab',
    'harbor', 'nexus', 'quay']
  # Each place below replaces this.
  choices: "[]"

parts:
  FluxChoice:
    - apiVersion: kustomize.toolkit.fluxcd.io/*
      kind: Kustomization
      at: spec.sourceRef.kind
      let: {choices: "['GitRepository', 'OCIRepository', 'Bucket', 'ExternalArtifact']"}
    - apiVersion: kustomize.toolkit.fluxcd.io/*
      kind: Kustomization
      at: spec.deletionPolicy
      let: {choices: "['MirrorPrune', 'Delete', 'WaitForTermination', 'Orphan']"}
    - apiVersion: kustomize.toolkit.fluxcd.io/*
      kind: Kustomization
      at: spec.buildMetadata.*
      let: {choices: "['originAnnotations', 'transformerAnnotations']"}
    - apiVersion: kustomize.toolkit.fluxcd.io/*
      kind: Kustomization
      at: spec.decryption.provider
      let: {choices: "['sops']"}
    - apiVersion: helm.toolkit.fluxcd.io/*
      kind: HelmRelease
      at: spec.chartRef.kind
      let: {choices: "['OCIRepository', 'HelmChart', 'ExternalArtifact']"}
    - apiVersion: [helm.toolkit.fluxcd.io/*, source.toolkit.fluxcd.io/*]
      kind: [HelmRelease, HelmChart]
      at: [spec.chart.spec.sourceRef.kind, spec.sourceRef.kind]
      let: {choices: "['HelmRepository', 'GitRepository', 'Bucket']"}
    - apiVersion: [helm.toolkit.fluxcd.io/*, source.toolkit.fluxcd.io/*]
      kind: [HelmRelease, HelmChart, OCIRepository]
      at: [spec.chart.spec.verify.provider, spec.verify.provider]
      let: {choices: "['cosign', 'notation']"}
    - apiVersion: source.toolkit.fluxcd.io/*
      kind: GitRepository
      at: spec.provider
      let: {choices: "['generic', 'aws', 'azure', 'github']"}
    - apiVersion: [source.toolkit.fluxcd.io/*, image.toolkit.fluxcd.io/*]
      kind: [OCIRepository, HelmRepository, Bucket, ImageRepository]
      at: spec.provider
      let: {choices: clouds}
    - apiVersion: source.toolkit.fluxcd.io/*
      kind: Bucket
      at: spec.sts.provider
      let: {choices: "['aws', 'ldap']"}
    - apiVersion: image.toolkit.fluxcd.io/*
      kind: ImageUpdateAutomation
      at: spec.sourceRef.kind
      let: {choices: "['GitRepository']"}
    - apiVersion: notification.toolkit.fluxcd.io/*
      kind: [Alert, Receiver]
      at: spec.eventSources|resources.*.kind
      let: {choices: watchedKinds}
    - apiVersion: notification.toolkit.fluxcd.io/*
      kind: Provider
      at: spec.type
      let: {choices: providerTypes}
    - apiVersion: notification.toolkit.fluxcd.io/*
      kind: Receiver
      at: spec.type
      let: {choices: receiverTypes}

rules:
  - id: unknown-choice
    description: A value that Flux does not list is refused, unless a newer release or another operator has added it.
    match: {part: FluxChoice}
    let:
      isUnknown: "!(self in choices) && !hasVariable(self) && !hasCrd"
      # No release will add another spelling of a choice, and a kind that exists today was left out on purpose.
      isCertain: choices.exists(choice, choice.lowerAscii() == self.lowerAscii()) || self in fluxKinds
      advice: >-
        nearest(self, choices).optMap(meant, 'Did you mean ' + meant + '?').orValue('Use one of ' + choices.join(', ') + '.')
    cases:
      - assert: "!isUnknown || !isCertain"
        message: ${path} cannot be "${self}"
        help: ${advice}
      - severity: warning
        assert: "!isUnknown || isCertain"
        message: ${path} is "${self}", which Flux 2.9 does not know
        help: ${advice} If your Flux has it, give its CRDs to --policy.
