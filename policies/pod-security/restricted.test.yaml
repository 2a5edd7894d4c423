# case: a pod that states nothing
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:  # expect: run-as-non-root, seccomp-profile
      containers:
        - name: app  # expect: drop-capabilities, privilege-escalation
---
# case: a pod that complies
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  securityContext: {runAsNonRoot: true, runAsUser: 1000}
  volumes: [{name: scratch}]
  containers:
    - name: app
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
        seccompProfile: {type: RuntimeDefault}
---
# case: what only this level forbids
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  securityContext:
    runAsNonRoot: true
    runAsUser: 0  # expect: root-user
    seccompProfile: {type: RuntimeDefault}
  volumes:
    - {name: share, nfs: {server: nas, path: /}}  # expect: volume-type
    - {name: logs, hostPath: {path: /var/log}}  # expect: host-path
  containers:
    - name: app
      securityContext:
        runAsNonRoot: false  # expect: root-user
        allowPrivilegeEscalation: true  # expect: privilege-escalation
        capabilities:
          drop: [all]  # expect: drop-capabilities
          add: [CHOWN]  # expect: added-capability
---
# case: a Windows pod has no Linux settings
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  os: {name: windows}
  securityContext: {runAsNonRoot: true}
  containers: [{name: app}]
---
# case: root in a user namespace from 1.35
# component: kubernetes=1.35.0
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostUsers: false
  securityContext: {runAsUser: 0, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: app
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
---
# case: baseline is enforced and restricted warned of
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/warn: restricted
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: app
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop: [ALL]
          add:
            - CHOWN  # expect: added-capability (warning)
            - NET_RAW  # expect: added-capability (error)
