# case: removed fields
apiVersion: mellanox.com/v1alpha1
kind: NicClusterPolicy
metadata: {name: old}
spec:
  spectrumXOperator:
    sriovObjNamespace: default  # expect: removed-in-25-7
  secondaryNetwork:
    ipamPlugin: {image: whereabouts}  # expect: removed-in-25-10
---
apiVersion: mellanox.com/v1alpha1
kind: NicClusterPolicy
metadata: {name: current}
spec:
  spectrumXOperator: {image: spectrum-x-operator}
  secondaryNetwork: {multus: {image: multus-cni}}
---
# case: values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: old}
spec:
  chart: {spec: {chart: network-operator}}
  values:
    deployCR: true  # expect: deploy-policy
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: current}
spec:
  chart: {spec: {chart: network-operator}}
  values: {deployCR: false}
