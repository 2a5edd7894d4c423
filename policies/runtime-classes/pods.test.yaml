# case: node selectors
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
metadata: {name: differs, namespace: shop}
spec:
  template:
    spec:
      runtimeClassName: sandboxed
      nodeSelector: {pool: general}  # expect: node-selector
      containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: agrees, namespace: shop}
spec:
  runtimeClassName: sandboxed
  nodeSelector: {pool: sandbox, zone: a}
  containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unseen-class, namespace: shop}
spec:
  runtimeClassName: kata
  nodeSelector: {pool: general}
  containers: [{name: app}]
---
# case: overheads
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandboxed}
handler: runsc
scheduling:
  nodeSelector: {pool: sandbox}
overhead:
  podFixed: {cpu: 250m}
---
apiVersion: v1
kind: Pod
metadata: {name: differs, namespace: shop}
spec:
  runtimeClassName: sandboxed
  overhead: {cpu: 100m}  # expect: overhead
  containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: agrees, namespace: shop}
spec:
  runtimeClassName: sandboxed
  overhead: {cpu: "0.25"}
  containers: [{name: app}]
