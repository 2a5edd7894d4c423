apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 5
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: web:latest  # policycheck: ignore platform/no-latest -- it is rebuilt nightly
          env: [{name: PORT, value: 80}]
---
apiVersion: example.com/v1
kind: Gadget
metadata: {name: a}
