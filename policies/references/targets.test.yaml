# case: slips
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: shop-config, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: web, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      envFrom:
        - configMapRef: {name: settings}
        - configMapRef: {name: setings}  # expect: absent-target
        - configMapRef: {name: shopconfig}  # expect: absent-target
        - configMapRef: {name: shop-configs}  # expect: absent-target
        - configMapRef: {name: wbe}  # expect: absent-target
---
# case: siblings and strangers
apiVersion: v1
kind: ConfigMap
metadata: {name: shard-1, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: database-rw, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: storefront-prod, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: storefront, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: lab}
data: {mode: live}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      envFrom:
        - configMapRef: {name: shard-2}
        - configMapRef: {name: shard-12}
        - configMapRef: {name: database-ro}
        - configMapRef: {name: storefront-pool}
        - configMapRef: {name: storefront-a}
        - configMapRef: {name: setings}
---
# case: what every namespace has
apiVersion: v1
kind: ServiceAccount
metadata: {name: defaults, namespace: shop}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  serviceAccountName: default
  containers: [{name: app}]
