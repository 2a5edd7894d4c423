# case: only its own namespace
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, max: {cpu: "2"}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      containers:
        - name: app
          resources: {limits: {cpu: "4"}}  # expect: container-range (error)
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: lab}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: "4"}}
---
# case: an exempt namespace
# param: exemptNamespaces=shop
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, max: {cpu: "2"}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: "4"}}
---
# case: objects that name no namespace
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec:
  limits:
    - {type: Container, max: {cpu: "2"}}
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: "4"}}  # expect: container-range (warning)
---
# case: namesakes that disagree
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, max: {cpu: "2"}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, max: {cpu: "8"}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: "4"}}  # expect: container-range (warning)
---
# case: a template that an operator completes
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, max: {cpu: "2"}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray, namespace: shop}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: app
            resources: {limits: {cpu: "4"}}  # expect: container-range (warning)
---
# case: a stored Pod
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, max: {cpu: "2"}}
---
# old
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: "4"}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: "4"}}
