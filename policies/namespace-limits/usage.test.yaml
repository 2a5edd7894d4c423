# case: scopes
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    pods: "0"
  scopes: [Terminating]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: burst, namespace: shop}
spec:
  hard:
    requests.cpu: "1"
  scopes: [NotBestEffort]
---
apiVersion: v1
kind: Pod
metadata: {name: bare, namespace: shop}
spec:
  containers: [{name: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: deadline, namespace: shop}
spec:
  activeDeadlineSeconds: 60
  containers: [{name: app}]  # expect: quota-exceeded
---
apiVersion: v1
kind: Pod
metadata: {name: memory-only, namespace: shop}
spec:
  containers:
    - name: app
      resources: {requests: {memory: 1Gi}}  # expect: quota-needs-resources
---
# case: priority classes
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    pods: "0"
  scopeSelector:
    matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]
---
apiVersion: v1
kind: Pod
metadata: {name: high, namespace: shop}
spec:
  priorityClassName: high
  containers: [{name: app}]  # expect: quota-exceeded
---
apiVersion: v1
kind: Pod
metadata: {name: low, namespace: shop}
spec:
  priorityClassName: low
  containers: [{name: app}]
---
# case: affinity across namespaces
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    pods: "0"
  scopeSelector:
    matchExpressions: [{scopeName: CrossNamespacePodAffinity, operator: Exists}]
---
apiVersion: v1
kind: Pod
metadata: {name: near, namespace: shop}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, namespaces: [lab]}]
  containers: [{name: app}]  # expect: quota-exceeded
---
apiVersion: v1
kind: Pod
metadata: {name: bare, namespace: shop}
spec:
  containers: [{name: app}]
---
# case: overhead
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    requests.cpu: "1"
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
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  runtimeClassName: sandboxed
  containers:  # expect: quota-exceeded
    - name: app
      resources: {requests: {cpu: "1"}}
---
# case: storage classes
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    fast.storageclass.storage.k8s.io/requests.storage: 5Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: fast, namespace: shop}
spec:
  storageClassName: fast
  resources: {requests: {storage: 10Gi}}  # expect: quota-exceeded
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: slow, namespace: shop}
spec:
  storageClassName: slow
  resources: {requests: {storage: 10Gi}}
---
# case: services and counts
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: shop}
spec:
  hard:
    services.nodeports: "0"
    count/deployments.apps: "0"
---
apiVersion: v1
kind: Service
metadata: {name: public, namespace: shop}
spec:
  type: LoadBalancer  # expect: quota-exceeded
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: direct, namespace: shop}
spec:
  type: LoadBalancer
  allocateLoadBalancerNodePorts: false
  ports: [{port: 80}]
---
apiVersion: apps/v1
kind: Deployment  # expect: quota-exceeded
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      containers: [{name: app}]
