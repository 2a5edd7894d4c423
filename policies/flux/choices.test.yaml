# case: kinds that the Flux Operator adds, and one that something else may
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Alert
metadata: {name: failures}
spec:
  providerRef: {name: chat}
  eventSources:
    - {kind: FluxInstance, name: "*"}
    - {kind: Terraform, name: "*"}  # expect: unknown-choice (warning)
    - {kind: Helmrelease, name: "*"}  # expect: unknown-choice (error)
---
# case: a source that does not suit
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  interval: 1h
  chart:
    spec:
      chart: web
      sourceRef: {kind: OCIRepository, name: web}  # expect: unknown-choice (error)
---
# case: types of providers
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata: {name: chat}
spec: {type: slak}  # expect: unknown-choice (warning)
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata: {name: later}
spec: {type: "${CHAT}"}
---
# case: the installed CRD decides
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: providers.notification.toolkit.fluxcd.io}
spec:
  group: notification.toolkit.fluxcd.io
  scope: Namespaced
  names: {kind: Provider, plural: providers}
  versions:
    - name: v1beta3
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata: {name: chat}
spec: {type: pigeon}
