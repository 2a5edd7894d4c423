# case: max is also the default
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, max: {cpu: "2"}}
---
apiVersion: v1
kind: Pod
metadata: {name: bare, namespace: shop}
spec:
  containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: at-the-edge, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: 2000m}}
---
apiVersion: v1
kind: Pod
metadata: {name: above, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: "4"}}  # expect: container-range
---
apiVersion: v1
kind: Pod
metadata: {name: request-above, namespace: shop}
spec:
  containers:
    - name: app
      resources: {requests: {cpu: "3"}}  # expect: request-above-default-limit
---
# case: defaults
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, default: {memory: 512Mi}, defaultRequest: {memory: 256Mi}}
---
apiVersion: v1
kind: Pod
metadata: {name: small-limit, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {memory: 128Mi}}
---
apiVersion: v1
kind: Pod
metadata: {name: small-request, namespace: shop}
spec:
  containers:
    - name: app
      resources: {requests: {memory: 128Mi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: large-request, namespace: shop}
spec:
  template:
    spec:
      containers:
        - name: app
          resources: {requests: {memory: 1Gi}}  # expect: request-above-default-limit
---
# case: min and ratio
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, min: {cpu: 100m}, maxLimitRequestRatio: {cpu: "2"}}
---
apiVersion: v1
kind: Pod
metadata: {name: fits, namespace: shop}
spec:
  containers:
    - name: app
      resources: {requests: {cpu: 100m}, limits: {cpu: 200m}}
---
apiVersion: v1
kind: Pod
metadata: {name: no-limit, namespace: shop}
spec:
  containers:
    - name: app
      resources: {requests: {cpu: 100m}}  # expect: container-range
---
apiVersion: v1
kind: Pod
metadata: {name: too-wide, namespace: shop}
spec:
  containers:
    - name: app
      resources: {requests: {cpu: 100m}, limits: {cpu: 201m}}  # expect: container-range
---
apiVersion: v1
kind: Pod
metadata: {name: too-small, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: 50m}}  # expect: container-range
---
# case: the sums of a pod
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Pod, max: {cpu: 300m}}
---
apiVersion: v1
kind: Pod
metadata: {name: no-limit, namespace: shop}
spec:
  containers: [{name: app}]  # expect: pod-range
---
apiVersion: v1
kind: Pod
metadata: {name: fits, namespace: shop}
spec:
  containers:
    - {name: a, resources: {limits: {cpu: 100m}}}
    - {name: b, resources: {limits: {cpu: 200m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: init-runs-first, namespace: shop}
spec:
  initContainers: [{name: a, resources: {limits: {cpu: 300m}}}]
  containers:
    - name: app
      resources: {limits: {cpu: 300m}}
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar-runs-beside, namespace: shop}
spec:
  initContainers: [{name: a, restartPolicy: Always, resources: {limits: {cpu: 300m}}}]
  containers:  # expect: pod-range
    - name: app
      resources: {limits: {cpu: 300m}}
---
apiVersion: v1
kind: Pod
metadata: {name: own-limit, namespace: shop}
spec:
  resources: {limits: {cpu: 300m}}
  containers: [{name: app}]
---
# case: claims
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: small, namespace: shop}
spec:
  resources: {requests: {storage: 1G}}  # expect: claim-range
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: fits, namespace: shop}
spec:
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: large, namespace: shop}
spec:
  resources: {requests: {storage: 11Gi}}  # expect: claim-range
---
# case: defaults beside a pod's own request
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, defaultRequest: {memory: 256Mi}}
---
apiVersion: v1
kind: Pod
metadata: {name: small, namespace: shop}
spec:
  resources: {requests: {memory: 128Mi}}  # expect: defaults-above-pod-request
  containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: large, namespace: shop}
spec:
  resources: {limits: {memory: 1Gi}}
  containers: [{name: app}]
