# case: what a pod names
apiVersion: v1
kind: ServiceAccount
metadata: {name: runner, namespace: shop}
---
apiVersion: v1
kind: Secret
metadata: {name: registry, namespace: shop}
stringData: {password: hunter2}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: uploads, namespace: shop}
spec:
  resources: {requests: {storage: 1Gi}}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandboxed}
handler: runsc
scheduling:
  nodeSelector: {pool: sandbox}
overhead:
  podFixed: {cpu: 250m}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      serviceAccountName: runer  # expect: absent-target
      runtimeClassName: sandboxd  # expect: absent-target
      imagePullSecrets: [{name: regsitry}]  # expect: absent-target
      volumes:
        - {name: a, persistentVolumeClaim: {claimName: upload}}  # expect: absent-target
        - {name: b, secret: {secretName: registy}}  # expect: absent-target
        - {name: c, secret: {secretName: registy, optional: true}}
      containers: [{name: app}]
