# case: faults that the schemas find
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  interval: 30 minutes  # expect: field-value
  chartRef: {kind: OCIRepository, name: web}
  install: {crds: create}  # expect: field-value
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps}
spec:
  interval: 10m
  prune: "true"  # expect: field-type
  sourceRef: {name: fleet}  # expect: required-field
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: web}
spec:
  interval: 1h
  url: oci://registry.example.com/web
  verify:
    matchOidcIdentity: []  # expect: unknown-field (warning)
---
# case: a beta version with a field that was dropped later
apiVersion: kustomize.toolkit.fluxcd.io/v1beta2
kind: Kustomization
metadata: {name: apps}
spec: {interval: 10m, prune: true, validation: client, sourceRef: {kind: GitRepository, name: fleet}}
---
# case: wrong kinds and versions
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelase  # expect: unknown-kind
metadata: {name: a}
---
apiVersion: helm.toolkit.fluxcd.io/v2  # expect: unknown-kind "no HelmRepository in"
kind: HelmRepository
metadata: {name: b}
---
apiVersion: helm.toolkit.fluxcd.io/v1  # expect: unknown-version (warning)
kind: HelmRelease
metadata: {name: c}
---
# case: a kind that a later release may add
apiVersion: source.toolkit.fluxcd.io/v1
kind: MercurialRepository
metadata: {name: a}
---
# case: beta versions under a stated release
# component: flux=2.8.0
apiVersion: source.toolkit.fluxcd.io/v1beta2  # expect: removed-version "2.8"
kind: HelmRepository
metadata: {name: charts}
spec: {url: "https://charts.example.com"}
---
apiVersion: image.toolkit.fluxcd.io/v1beta2
kind: ImageRepository
metadata: {name: web}
spec: {image: registry.example.com/web, interval: 1h}
