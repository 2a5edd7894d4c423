# The part has no rules of its own. These hold odd shapes, at which no place may fail.
# case: releases without values or a chart
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  chartRef: {kind: OCIRepository, name: elsewhere}
  values: {}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  sources:
    - {repoURL: "https://git.example.com/web", ref: values}
    - {repoURL: "oci://registry.example.com/web", helm: {values: "{{ not yaml"}}
