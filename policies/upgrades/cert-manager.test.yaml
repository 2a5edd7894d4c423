# case: values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: old}
spec:
  chart: {spec: {chart: cert-manager}}
  values:
    featureGates: ExperimentalGatewayAPISupport=true  # expect: gateway-flag
    prometheus:
      servicemonitor:
        enabled: true
        targetPort: 9402  # expect: removed-value
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: current}
spec:
  chart: {spec: {chart: cert-manager}}
  values:
    featureGates: ExperimentalGatewayAPISupport=true
    extraArgs: [--enable-gateway-api]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: other}
spec:
  chart: {spec: {chart: other}}
  values: {prometheus: {servicemonitor: {path: /metrics}}}
---
# case: tokens
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: shared}
spec:
  vault:
    auth:
      kubernetes:
        serviceAccountRef: {name: cert-manager}  # expect: own-token
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: dedicated}
spec:
  vault: {auth: {kubernetes: {serviceAccountRef: {name: vault-issuer}}}}
