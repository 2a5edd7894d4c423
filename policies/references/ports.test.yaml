# case: target ports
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
metadata: {name: web, namespace: shop}
spec:
  selector: {app: storefront}
  ports:
    - {port: 80, targetPort: http}
    - {port: 81, targetPort: metrics}  # expect: target-port-name
    - {port: 82, targetPort: http, protocol: UDP}  # expect: target-port-name
    - {port: 83, targetPort: 9090}
    - {port: 84, targetPort: http-envoy-prom}
---
apiVersion: v1
kind: Service
metadata: {name: operator, namespace: shop}
spec:
  selector: {app: postgres}
  ports: [{port: 80, targetPort: sql}]
---
# case: backends
apiVersion: v1
kind: Service
metadata: {name: storefront, namespace: shop}
spec:
  ports: [{name: http, port: 80, targetPort: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  rules:
    - http:
        paths:
          - backend: {service: {name: storefront, port: {number: 80}}}
          - backend: {service: {name: storefront, port: {name: http}}}
          - backend: {service: {name: storefront, port: {number: 8080}}}  # expect: backend-port
          - backend: {service: {name: storefront, port: {name: web}}}  # expect: backend-port
          - backend: {service: {name: storefront, port: {name: use-annotation}}}
          - backend: {service: {name: unseen, port: {number: 80}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  rules:
    - backendRefs:
        - {name: storefront, port: 80}
        - {name: storefront, port: 8080}  # expect: backend-port
---
# case: only a chart's test pod is selected
apiVersion: v1
kind: Pod
metadata: {name: test, labels: {app: db}, annotations: {helm.sh/hook: test}}
spec: {containers: [{name: app}]}
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {selector: {app: db}, ports: [{port: 5432, targetPort: sql}]}
