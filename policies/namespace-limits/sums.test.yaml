# case: the replicas of one workload
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.nvidia.com/gpu: "4"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 3  # expect: quota-replicas
  template:
    spec:
      containers:
        - name: app
          resources: {limits: {nvidia.com/gpu: 2}}
---
# case: several workloads
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.nvidia.com/gpu: "4"  # expect: quota-sum
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 3
  template:
    spec:
      containers:
        - name: app
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: v1
kind: Pod
metadata: {name: tune, namespace: shop}
spec:
  containers:
    - name: app
      resources: {limits: {nvidia.com/gpu: 2}}
---
# case: namesakes count once, and Jobs wait
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.nvidia.com/gpu: "4"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 2
  template:
    spec:
      containers:
        - name: app
          resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 2
  template:
    spec:
      containers:
        - name: app
          resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: tune, namespace: shop}
spec:
  template:
    spec:
      containers:
        - name: app
          resources: {limits: {nvidia.com/gpu: 2}}
---
# case: a quota that stands in the cluster
# given
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.nvidia.com/gpu: "4"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      containers:
        - name: app
          resources: {limits: {nvidia.com/gpu: 3}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api, namespace: shop}  # expect: quota-sum
spec:
  template:
    spec:
      containers:
        - name: app
          resources: {limits: {nvidia.com/gpu: 3}}
---
# case: a StatefulSet's claims
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.storage: 25Gi
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  replicas: 3  # expect: quota-replicas
  volumeClaimTemplates:
    - spec: {resources: {requests: {storage: 10Gi}}}
  template:
    spec:
      containers: [{name: app}]
---
# case: too many to add up
# param: mostToAddUp=10
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}  # expect: quota-sum-not-checked
spec:
  hard: {configmaps: "5"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
---
# case: too many to add up against a quota of the cluster
# param: mostToAddUp=10
# given
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard: {configmaps: "5"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}  # expect: quota-sum-not-checked
