# case: an ordinary object
apiVersion: v1
kind: ServiceAccount
metadata: {name: runner, namespace: shop}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shop, annotations: {helm.sh/hook: pre-install}}
spec:
  template:
    spec:
      serviceAccountName: runner  # expect: hook-needs-later-object
      containers: [{name: app}]
---
# case: a heavier hook
apiVersion: v1
kind: ServiceAccount
metadata: {name: runner, namespace: shop, annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "5"}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shop, annotations: {helm.sh/hook: pre-install}}
spec:
  template:
    spec:
      serviceAccountName: runner  # expect: hook-needs-later-object
      containers: [{name: app}]
---
# case: a lighter hook
apiVersion: v1
kind: ServiceAccount
metadata: {name: runner, namespace: shop, annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-5"}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shop, annotations: {helm.sh/hook: pre-install}}
spec:
  template:
    spec:
      serviceAccountName: runner
      containers: [{name: app}]
---
# case: a hook after the install
apiVersion: v1
kind: ServiceAccount
metadata: {name: runner, namespace: shop}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shop, annotations: {helm.sh/hook: post-install}}
spec:
  template:
    spec:
      serviceAccountName: runner
      containers: [{name: app}]
---
# case: an object that stands in the cluster
# given
apiVersion: v1
kind: ServiceAccount
metadata: {name: runner, namespace: shop}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shop, annotations: {helm.sh/hook: pre-install}}
spec:
  template:
    spec:
      serviceAccountName: runner
      containers: [{name: app}]
---
# case: an object of another release
apiVersion: v1
kind: ServiceAccount
metadata: {name: runner, namespace: shop, labels: {app.kubernetes.io/instance: base}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shop, annotations: {helm.sh/hook: pre-install}, labels: {app.kubernetes.io/instance: web}}
spec:
  template:
    spec:
      serviceAccountName: runner
      containers: [{name: app}]
