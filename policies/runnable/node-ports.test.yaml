# case: two Services
apiVersion: v1
kind: Service
metadata: {name: dns, namespace: shop}
spec:
  type: NodePort
  ports:
    - {port: 53, nodePort: 30053}
---
apiVersion: v1
kind: Service
metadata: {name: other, namespace: shop}
spec:
  type: NodePort
  ports:
    - {port: 53, nodePort: 30053, protocol: UDP}  # expect: node-port-taken (error)
---
# case: one Service, and its namesake
apiVersion: v1
kind: Service
metadata: {name: dns, namespace: shop}
spec:
  type: NodePort
  ports:
    - {port: 53, nodePort: 30053}
    - {port: 53, nodePort: 30053, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: dns, namespace: shop}
spec:
  type: NodePort
  ports:
    - {port: 53, nodePort: 30053}
