# case: applied by Flux
# deployer: flux
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}  # expect: namespace-required
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
# case: applied by hand
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
