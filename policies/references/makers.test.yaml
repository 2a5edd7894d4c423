# case: a Secret that is made is there
apiVersion: v1
kind: Secret
metadata: {name: databases, namespace: shop}
stringData: {password: hunter2}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: vault, namespace: shop}
spec:
  target: {name: database}
  dataFrom: [{extract: {key: db}}]
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      env:
        - {name: V0, valueFrom: {secretKeyRef: {name: database, key: anything}}}
---
# case: its name and keys are known
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: database, namespace: shop}
spec:
  data: [{secretKey: password}]
---
apiVersion: bitnami.com/v1alpha1
kind: SealedSecret
metadata: {name: mailer, namespace: shop}
spec:
  encryptedData: {token: AgBy}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: web, namespace: shop}
spec: {secretName: web-cert}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      env:
        - {name: V0, valueFrom: {secretKeyRef: {name: database, key: password}}}
        - {name: V1, valueFrom: {secretKeyRef: {name: database, key: user}}}  # expect: absent-key
        - {name: V2, valueFrom: {secretKeyRef: {name: databse, key: password}}}  # expect: absent-target
        - {name: V3, valueFrom: {secretKeyRef: {name: mailer, key: token}}}
        - {name: V4, valueFrom: {secretKeyRef: {name: mailer, key: tokn}}}  # expect: absent-key
        - {name: V5, valueFrom: {secretKeyRef: {name: web-cert, key: tls.key}}}
        - {name: V6, valueFrom: {secretKeyRef: {name: web-cert, key: key.pem}}}  # expect: absent-key
---
# case: makers of an odd shape
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: database, namespace: shop}
spec:
  data: text
  target: 3
---
apiVersion: bitnami.com/v1alpha1
kind: SealedSecret
metadata: {name: mailer, namespace: shop}
spec: [none]
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      envFrom:
        - secretRef: {name: database}
