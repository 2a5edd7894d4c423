# case: slips
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    metadata: {labels: {app: storefront, tier: front, version: v1}}
    spec:
      containers: [{name: app, ports: [{name: http, containerPort: 8080}]}]
---
apiVersion: v1
kind: Service
metadata: {name: right, namespace: shop}
spec:
  selector: {app: storefront, tier: front}
---
apiVersion: v1
kind: Service
metadata: {name: value, namespace: shop}
spec:
  selector: {app: storefrnt, tier: front}  # expect: selector-misses
---
apiVersion: v1
kind: Service
metadata: {name: key, namespace: shop}
spec:
  selector: {app: storefront, teir: front}  # expect: selector-misses
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: shop}  # expect: selector-misses
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: budget, namespace: shop}
spec:
  selector:
    matchLabels: {app: store-front}  # expect: selector-misses
---
# case: no evidence
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    metadata: {labels: {app: storefront, tier: front, version: v1}}
    spec:
      containers: [{name: app, ports: [{name: http, containerPort: 8080}]}]
---
apiVersion: v1
kind: Service
metadata: {name: operator, namespace: shop}
spec:
  selector: {app: postgres}
---
apiVersion: v1
kind: Service
metadata: {name: next, namespace: shop}
spec:
  selector: {app: storefront, version: v2}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: storefront, role: primary}
---
apiVersion: v1
kind: Service
metadata: {name: far, namespace: lab}
spec:
  selector: {app: storefrnt}
---
# case: a set that is too large for an index
# param: mostWorkloads=0
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports:
    - {port: 80, targetPort: http}  # expect: target-port-name
---
# case: the workload is renamed, and has other labels
# old
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    metadata: {labels: {app: web}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: storefront}
spec:
  template:
    metadata: {labels: {app: storefront}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}  # expect: selected-pods-removed
---
# case: a selector is edited
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    metadata: {labels: {app: web, component: server}}
---
# old
apiVersion: v1
kind: Service
metadata: {name: lost}
spec:
  selector: {app: web, component: server}
---
apiVersion: v1
kind: Service
metadata: {name: lost}
spec:
  selector: {app: web, component: frontend}  # expect: selector-lost-pods
---
# old
apiVersion: v1
kind: Service
metadata: {name: mended}
spec:
  selector: {app: web, component: frontend}
---
apiVersion: v1
kind: Service
metadata: {name: mended}
spec:
  selector: {app: web, component: server}
---
# old
apiVersion: v1
kind: Service
metadata: {name: elsewhere}
spec:
  selector: {app: web, component: primary}
---
apiVersion: v1
kind: Service
metadata: {name: elsewhere}
spec:
  selector: {app: web, component: standby}
