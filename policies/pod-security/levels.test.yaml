# case: enforce is an error, also in a template
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      hostNetwork: true  # expect: host-namespace (error) "enforce"
      containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: elsewhere, namespace: lab}
spec:
  hostNetwork: true
  containers: [{name: app}]
---
# case: warn is a warning
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/warn: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true  # expect: host-namespace (warning)
  containers: [{name: app}]
---
# case: audit is a note
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/audit: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true  # expect: host-namespace (note)
  containers: [{name: app}]
---
# case: a fault is told once, under the gravest mode
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/warn: baseline
    pod-security.kubernetes.io/audit: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true  # expect: host-namespace (error)
  containers: [{name: app}]
---
# case: the privileged level
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: privileged
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true
  containers: [{name: app}]
---
# case: an exempt namespace
# param: exemptNamespaces=shop
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true
  containers: [{name: app}]
---
# case: an exempt runtime class
# param: exemptRuntimeClasses=kata
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  runtimeClassName: kata
  hostNetwork: true
  containers: [{name: app}]
---
# case: the cluster's default level
# param: defaults={enforce: baseline}
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Namespace
metadata:
  name: lab
  labels:
    pod-security.kubernetes.io/enforce: privileged
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true  # expect: host-namespace (error)
  containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: lab}
spec:
  hostNetwork: true
  containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: unseen}
spec:
  hostNetwork: true  # expect: host-namespace (warning)
  containers: [{name: app}]
---
# case: namesakes that disagree
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true  # expect: host-namespace (warning)
  containers: [{name: app}]
---
# case: a pod that names no namespace
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true  # expect: host-namespace (warning)
  containers: [{name: app}]
---
# case: a template that an operator completes
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray, namespace: shop}
spec:
  headGroupSpec:
    template:
      spec:
        hostNetwork: true  # expect: host-namespace (warning)
        containers: [{name: app}]
---
# case: a stored Pod that keeps its images
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
# old
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true
  containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop, labels: {team: shop}}
spec:
  hostNetwork: true
  containers: [{name: app}]
---
# case: a mutation may mend the pod
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {pod-security.kubernetes.io/enforce: baseline}
---
apiVersion: mutations.gatekeeper.sh/v1
kind: Assign
metadata: {name: unprivileged}
spec:
  location: "spec.containers[name: *].securityContext.privileged"
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      securityContext: {privileged: true}  # expect: privileged (warning)
