# case: what each container must state
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    cpu: "4"
    limits.memory: 8Gi
---
apiVersion: v1
kind: Pod
metadata: {name: bare, namespace: shop}
spec:
  containers:
    - name: app  # expect: quota-needs-resources
---
apiVersion: v1
kind: Pod
metadata: {name: limits-give-requests, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {cpu: "1", memory: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: whole-pod, namespace: shop}
spec:
  resources: {limits: {cpu: "1", memory: 1Gi}}
  containers: [{name: app}]
---
# case: a LimitRange states it
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.cpu: "4"
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
    - {type: Container, default: {cpu: "1"}}
---
apiVersion: v1
kind: Pod
metadata: {name: bare, namespace: shop}
spec:
  containers: [{name: app}]
---
# case: one pod
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.nvidia.com/gpu: "4"
---
apiVersion: v1
kind: Pod
metadata: {name: large, namespace: shop}
spec:
  containers:  # expect: quota-exceeded
    - name: app
      resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Pod
metadata: {name: fits, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: Pod
metadata: {name: bare, namespace: shop}
spec:
  containers: [{name: app}]
---
# case: an update that adds nothing
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.storage: 5Gi
---
# old
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop}
spec:
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop}
spec:
  resources: {requests: {storage: 10Gi}}
