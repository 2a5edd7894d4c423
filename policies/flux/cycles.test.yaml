# case: a release that waits for itself, and for its namesake elsewhere
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: shop}
spec:
  interval: 1h
  chartRef: {kind: OCIRepository, name: web}
  dependsOn:
    - name: web  # expect: dependency-cycle "itself"
    - {name: web, namespace: other}
---
# case: a cycle of three, and one that only waits for it
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: a, namespace: one}
spec:
  interval: 1h
  chartRef: {kind: OCIRepository, name: web}
  dependsOn:
    - name: b  # expect: dependency-cycle "one/a -> one/b -> two/c -> one/a"
    - name: elsewhere
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: b, namespace: one}
spec:
  interval: 1h
  chartRef: {kind: OCIRepository, name: web}
  dependsOn: [{name: c, namespace: two}]  # expect: dependency-cycle
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: c, namespace: two}
spec:
  interval: 1h
  chartRef: {kind: OCIRepository, name: web}
  dependsOn: [{name: a, namespace: one}]  # expect: dependency-cycle
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: d, namespace: one}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: web}, dependsOn: [{name: a}]}
---
# case: kustomizations that have no namespace yet
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: a}
spec:
  interval: 1h
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
  dependsOn: [{name: b}]  # expect: dependency-cycle
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: b}
spec:
  interval: 1h
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
  dependsOn: [{name: a}]  # expect: dependency-cycle
---
# case: a readyExpr may break the cycle
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: a}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: web}, dependsOn: [{name: b}]}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: b}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: web}, dependsOn: [{name: a, readyExpr: "true"}]}
---
# case: two objects of one name, which may end in different namespaces
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: a}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: web}, dependsOn: [{name: b}]}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: b}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: web}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: b}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: web}, dependsOn: [{name: a}]}
