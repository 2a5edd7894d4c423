# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: flux
description: Fields of a HelmRelease or Kustomization that need or exclude each other.
source: the CRDs of helm-controller 1.6 and kustomize-controller 1.9
match: {apiVersion: helm.toolkit.fluxcd.io/*, kind: HelmRelease}
yieldsTo: [crd]

rules:
  - id: chart-or-chart-ref
    description: A release takes its chart from exactly one place.
    at: spec
    cases:
      - assert: has(self.chart) || has(self.chartRef)
        message: the HelmRelease has neither chart nor chartRef
        help: Name a chart of a HelmRepository in spec.chart, or an OCIRepository or HelmChart in spec.chartRef.
      # v2beta1 demands a chart even beside a chartRef.
      - when: "!object.apiVersion.endsWith('/v2beta1')"
        assert: "!has(self.chart) || !has(self.chartRef)"
        field: chartRef
        pointAt: key
        message: the HelmRelease has both chart and chartRef
        help: Remove one of them.

  - id: retry-interval
    description: Only the strategy that retries has an interval.
    at: spec.install|upgrade.strategy
    when: has(self.retryInterval)
    assert: self.name != 'RemediateOnFailure' || hasCrd
    field: retryInterval
    pointAt: key
    message: the strategy RemediateOnFailure takes no retryInterval
    help: Remove it, or use the strategy RetryOnFailure.

  - id: kube-config
    description: A remote cluster is described in exactly one place.
    match: {apiVersion: "*.toolkit.fluxcd.io/*", kind: [HelmRelease, Kustomization]}
    at: spec.kubeConfig
    assert: has(self.secretRef) != has(self.configMapRef) || hasCrd
    message: ${path} needs exactly one of secretRef and configMapRef
    help: Keep one, or remove kubeConfig to deploy to Flux's own cluster.
