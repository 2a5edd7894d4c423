# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: Addresses and credentials of Flux's sources.
source: fluxcd/source-controller v1.9, its CRDs and internal/controller
yieldsTo: [crd]

rules:
  - id: helm-repository-type
    description: A registry is read only by a HelmRepository of type oci, and that type reads nothing else.
    match: {apiVersion: source.toolkit.fluxcd.io/*, kind: HelmRepository}
    at: spec
    let:
      repositoryType: self.?type.orValue('default')
    cases:
      - when: self.url.startsWith('oci://')
        assert: repositoryType != 'default'
        field: url
        message: an oci:// address needs a HelmRepository of type oci
        help: 'Add "type: oci" to the spec.'
      - when: self.url.matches('^https?://')
        assert: repositoryType != 'oci'
        field: url
        message: a HelmRepository of type oci needs an oci:// address
        help: Start the address with oci://, or remove the type.

  - id: oci-url-tag
    description: The address names a repository. The version has a field of its own.
    match: {apiVersion: source.toolkit.fluxcd.io/*, kind: OCIRepository}
    at: spec.url
    assert: "!self.matches('^oci://[^/]+/.*:') || hasVariable(self)"
    message: the address cannot hold a tag or a digest
    help: Move it to spec.ref.tag or spec.ref.digest.

  - id: git-credentials
    description: Each provider of a GitRepository has its own way to sign in.
    match: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository}
    at: spec
    let:
      provider: self.?provider.orValue('generic')
    cases:
      - when: has(self.serviceAccountName)
        assert: "!(provider in ['generic', 'github']) || hasCrd"
        field: serviceAccountName
        pointAt: key
        message: the provider ${provider} takes no serviceAccountName
        help: Remove it, or set the provider to azure or aws.
      - when: provider == 'github'
        assert: has(self.secretRef)
        field: provider
        message: the provider github needs a secretRef
        help: Name the Secret that holds the GitHub App's key, or remove the provider.

  - id: chart-verification
    description: Only a chart from a HelmRepository has a signature to verify.
    match: {apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmChart}
    at: spec
    when: has(self.verify)
    assert: "!(self.sourceRef.kind in ['GitRepository', 'Bucket']) || hasCrd"
    field: verify
    pointAt: key
    message: a chart from a ${self.sourceRef.kind} cannot be verified
    help: Remove spec.verify.

  - id: bucket-service-account
    description: A service account stands for a cloud's identity, in place of a Secret.
    match: {apiVersion: source.toolkit.fluxcd.io/v1, kind: Bucket}
    at: spec
    when: has(self.serviceAccountName) && !hasCrd
    field: serviceAccountName
    pointAt: key
    cases:
      - assert: self.?provider.orValue('generic') != 'generic'
        message: the provider generic takes no serviceAccountName
        help: Remove it, or set the provider to aws, azure or gcp.
      - assert: "!has(self.secretRef) || self.?provider.orValue('generic') == 'generic'"
        message: the Bucket has both secretRef and serviceAccountName
        help: Remove one of them.

  - id: bucket-sts
    description: The token service must suit the Bucket's provider.
    match: {apiVersion: source.toolkit.fluxcd.io/*, kind: Bucket}
    at: spec.sts
    let:
      provider: parent.?provider.orValue('generic')
    when: "!hasCrd"
    cases:
      - assert: "!(provider in ['azure', 'gcp'])"
        message: the provider ${provider} takes no sts
        help: Remove spec.sts.
      - assert: "!([provider, self.provider] in [['aws', 'ldap'], ['generic', 'aws']])"
        field: provider
        message: the provider ${provider} cannot use the token service ${self.provider}
        help: The provider aws goes with the service aws, and generic with ldap.
      - each: "['secretRef', 'certSecretRef']"
        assert: self.provider != 'aws' || !(item in self)
        field: ${item}
        pointAt: key
        message: the token service aws takes no ${item}
        help: Remove it.
