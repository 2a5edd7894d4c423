# case: variables and files
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: Secret
metadata: {name: database, namespace: shop}
stringData: {password: hunter2}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      env:
        - {name: V0, valueFrom: {configMapKeyRef: {name: settings, key: mode}}}
        - {name: V1, valueFrom: {configMapKeyRef: {name: settings, key: Mode}}}  # expect: absent-key
        - {name: V2, valueFrom: {configMapKeyRef: {name: settings, key: level, optional: true}}}
        - {name: V3, valueFrom: {configMapKeyRef: {name: unseen, key: mode}}}
  volumes:
    - name: db
      secret:
        secretName: database
        items:
          - {key: password, path: a}
          - {key: user, path: b}  # expect: absent-key
---
# case: keys that something else writes
apiVersion: v1
kind: Secret
metadata: {name: empty, namespace: shop}
---
apiVersion: v1
kind: Secret
metadata: {name: copied, namespace: shop, annotations: {replicator.v1.mittwald.de/replicate-from: lab/db}}
stringData: {password: hunter2}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      env:
        - {name: V0, valueFrom: {secretKeyRef: {name: empty, key: token}}}
        - {name: V1, valueFrom: {secretKeyRef: {name: copied, key: token}}}
---
# case: one namesake has the key
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
data: {level: debug}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
data: {mode: live}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      env:
        - {name: V0, valueFrom: {configMapKeyRef: {name: settings, key: level}}}
