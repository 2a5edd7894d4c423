# case: StatefulSets
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: cache-cache-cache-cache-cache-cache-cache-cache-cacx, namespace: shop}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: cache-cache-cache-cache-cache-cache-cache-cache-cachx, namespace: shop}  # expect: stateful-set-name (warning)
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: cache-cache-cache-cache-cache-cache-cache-cache-cache-cx, namespace: shop}  # expect: stateful-set-name (error)
---
# case: CronJobs
apiVersion: batch/v1
kind: CronJob
metadata: {name: cache-cache-cache-cache-cache-cache-cache-cache-cacx, namespace: shop}
spec:
  jobTemplate:
    spec: {completionMode: Indexed, completions: 10}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: cache-cache-cache-cache-cache-cache-cache-cache-cax, namespace: shop}  # expect: indexed-cron-job-name
spec:
  jobTemplate:
    spec: {completionMode: Indexed, completions: 101}
---
# case: full host names
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  serviceName: db
  template:
    spec:
      setHostnameAsFQDN: true
      containers: [{name: app}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: cache-cache-cache-cx, namespace: shop}
spec:
  serviceName: cache-cache-cache-cx
  template:
    spec:
      setHostnameAsFQDN: true  # expect: hostname-as-fqdn
      containers: [{name: app}]
