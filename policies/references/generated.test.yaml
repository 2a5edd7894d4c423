# case: the generator has no namespace
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-7h8b9ckt42}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: flags-production, namespace: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: theirs-7h8b9ckt42, namespace: other}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      envFrom:
        - configMapRef: {name: settings}  # expect: generated-name "settings-7h8b9ckt42"
        - secretRef: {name: settings}
        - configMapRef: {name: flags}
        - configMapRef: {name: theirs}
---
# case: a kind whose fields kustomize does not know
apiVersion: v1
kind: ConfigMap
metadata: {name: values-7h8b9ckt42, namespace: shop}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: shop}
spec:
  valuesFrom:
    - {kind: ConfigMap, name: values}  # expect: generated-name
    - {kind: ConfigMap, name: values-7h8b9ckt42}
---
# case: a deployer may yet give both one namespace
apiVersion: v1
kind: ConfigMap
metadata: {name: values-7h8b9ckt42, namespace: shop}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  valuesFrom: [{kind: ConfigMap, name: values}]
