# case: a sound release
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  interval: 1h
  chartRef: {kind: OCIRepository, name: web}
  kubeConfig: {secretRef: {name: edge}}
  upgrade: {strategy: {name: RetryOnFailure, retryInterval: 5m}}
---
# case: faulty releases
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: neither}
spec:  # expect: chart-or-chart-ref
  interval: 1h
  kubeConfig: {}  # expect: kube-config
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: both}
spec:
  interval: 1h
  chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}}}
  chartRef: {kind: OCIRepository, name: web}  # expect: chart-or-chart-ref
  install: {strategy: {name: RemediateOnFailure, retryInterval: 5m}}  # expect: retry-interval
---
# case: v2beta1 takes both
apiVersion: helm.toolkit.fluxcd.io/v2beta1
kind: HelmRelease
metadata: {name: both}
spec:
  interval: 1h
  chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}}}
  chartRef: {kind: OCIRepository, name: web}
