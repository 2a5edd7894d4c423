# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: cert-manager-upgrade
description: >-
  What it takes to upgrade cert-manager, a minor release at a time as upstream recommends. The verdicts
  are model-labelled, and no upgrade was run to confirm them.
source: cert-manager/website content/docs/releases/upgrading/ and release-notes/
uses: [helm]
component: cert-manager

upgrades:
  - from: ">=1.14.0 <1.15.0"
    to: ">=1.15.0 <1.16.0"
    verdict: safe
    verifiedBy: Upstream's upgrade notes for 1.15, which ask something only of users of the Gateway API and of image mirrors.
    summary: >-
      Support for the Gateway API now takes the flag --enable-gateway-api, not the feature gate. A
      mirror needs the image startupapicheck.
    references: [https://cert-manager.io/docs/releases/upgrading/upgrading-1.14-1.15]
    rules:
      - id: gateway-flag
        description: From 1.15 the feature gate alone does not turn support for the Gateway API on.
        severity: warning
        match: {part: HelmValues}
        at: featureGates
        when: chart == 'cert-manager' && !valuesAreLayered && type(self) == string && self.contains('ExperimentalGatewayAPISupport=true')
        assert: >-
          parent.?extraArgs.orValue([]).exists(flag, flag.startsWith('--enable-gateway-api'))
          || parent.?config.?enableGatewayAPI.hasValue()
        message: cert-manager 1.15 ignores Gateways unless it also has --enable-gateway-api
        help: Add that flag to extraArgs.

  - from: ">=1.15.0 <1.16.0"
    to: ">=1.16.0 <1.17.0"
    verdict: manual
    summary: From 1.16 the chart refuses values that it does not know, and Venafi issuers can fail to renew.
    stepsByDeployer:
      - steps:
          - id: check-values
            description: Render the new chart with your values, and remove those that its schema refuses.
          - id: check-venafi
            description: >-
              For a Venafi issuer, check that each Certificate's duration fits the CA's policy. If it logs
              in to TPP with a password, follow the release notes.
          - &upgrade
            id: upgrade
            description: Back up your cert-manager objects, and upgrade to the latest patch of the minor release, CRDs included.
    references: [https://cert-manager.io/docs/releases/upgrading/upgrading-1.15-1.16]

  - from: ">=1.16.0 <1.17.0"
    to: ">=1.17.0 <1.18.0"
    verdict: safe
    verifiedBy: Upstream's upgrade notes for 1.17, which have no step.
    summary: >-
      RSA keys of 3072 and 4096 bits sign with SHA-384 and SHA-512, log lines are worded differently,
      and the feature gate ValidateCAA is deprecated.
    references: [https://cert-manager.io/docs/releases/upgrading/upgrading-1.16-1.17]

  - from: ">=1.17.0 <1.18.0"
    to: ">=1.18.0 <1.19.0"
    verdict: manual
    summary: From 1.18 a renewal makes a new private key by default, and HTTP-01 challenges use the path type Exact.
    stepsByDeployer:
      - steps:
          - id: keep-private-keys
            description: "Set privateKey.rotationPolicy: Never on each Certificate whose key must not change."
          - id: keep-history
            description: Set revisionHistoryLimit where you need more than the last CertificateRequest.
          - id: check-ingress-nginx
            description: >-
              If ingress-nginx serves HTTP-01 challenges, upgrade it to 1.12.6, 1.13.2 or later, or turn the
              feature gate ACMEHTTP01IngressPathTypeExact off, which takes cert-manager 1.18.1.
            reason: Its strict validation of paths refuses the challenge's Ingress.
          - *upgrade
    references:
      - https://cert-manager.io/docs/releases/upgrading/upgrading-1.17-1.18
      - https://cert-manager.io/docs/releases/release-notes/release-notes-1.18

  # 1.19.0 is left out: it can issue certificates again without need, and upstream advises against it.
  - from: ">=1.18.0 <1.19.1"
    to: ">=1.19.1 <1.20.0"
    verdict: safe
    verifiedBy: Upstream's upgrade notes for 1.19, which concern only queries of two metrics and tools that write ACME objects.
    summary: >-
      The ACME client's metrics have the label action instead of path. From 1.19.6 the role
      cert-manager-edit cannot create Challenges or write Orders.
    references: [https://cert-manager.io/docs/releases/upgrading/upgrading-1.18-1.19]

  - from: ">=1.19.0 <1.20.0"
    to: ">=1.20.0 <1.21.0"
    verdict: safe
    verifiedBy: Upstream's upgrade notes for 1.20, which concern only tools that write ACME objects.
    summary: >-
      The containers run as user and group 65532. From 1.20.3 the role cert-manager-edit cannot create
      Challenges or write Orders.
    references: [https://cert-manager.io/docs/releases/upgrading/upgrading-1.19-1.20]

  - from: ">=1.20.0 <1.21.0"
    to: ">=1.21.0 <1.22.0"
    verdict: safe
    verifiedBy: Upstream's upgrade notes for 1.21, which ask nothing of an installation with the default values.
    summary: >-
      The chart drops three values for Prometheus, and calls the metrics port http-metrics. An issuer
      whose serviceAccountRef names the controller's own ServiceAccount needs a Role that lets the
      controller create tokens for it.
    references: [https://cert-manager.io/docs/releases/upgrading/upgrading-1.20-1.21]
    rules:
      - id: removed-value
        description: The schema of the 1.21 chart refuses these values.
        match: {part: HelmValues}
        at: [prometheus.servicemonitor.targetPort, prometheus.servicemonitor.path, prometheus.podmonitor.path]
        assert: chart != 'cert-manager'
        message: the chart of cert-manager 1.21 refuses ${path}
        help: Remove it. The path is always /metrics, and the port http-metrics.

      - id: own-token
        description: From 1.21 the chart does not let the controller create tokens for its own ServiceAccount.
        severity: warning
        match: {apiVersion: cert-manager.io/*, kind: ClusterIssuer}
        at:
          - spec.vault.auth.kubernetes.serviceAccountRef.name
          - spec.acme.solvers.*.dns01.route53.auth.kubernetes.serviceAccountRef.name
        assert: self != 'cert-manager'
        message: cert-manager 1.21 cannot get a token for its own ServiceAccount, unless a Role of yours allows it
        help: Give the issuer a ServiceAccount of its own, and let the controller create tokens for that.
