# case: images that do not parse
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      containers:
        - {name: c0, image: "shop/web:2.0250421e+07"}  # expect: image-reference
        - {name: c1, image: "shop/web:"}  # expect: image-reference
        - {name: c2, image: "shop/Web:1"}  # expect: image-reference
        - {name: c3, image: "https://example.com/web"}  # expect: image-reference
        - {name: c4, image: "/web:1"}  # expect: image-reference
        - {name: c5, image: "shop/web:1:2"}  # expect: image-reference
        - {name: c6, image: "shop/web@sha256:abc"}  # expect: image-reference
        - {name: c7, image: "shop/web:sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}  # expect: image-reference
---
# case: images that do, and placeholders
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      containers:
        - {name: c0, image: "web"}
        - {name: c1, image: "localhost:5000/a_b/c--d:V1.2_x"}
        - {name: c2, image: "[::1]:5000/web"}
        - {name: c3, image: "shop/web:1@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}
        - {name: c4, image: "shop/web:${TAG}"}
        - {name: c5, image: "gcr.io/PROJECT_ID/web"}
        - {name: c6, image: "ko://example.com/cmd/web"}
        - {name: c7, image: "<image>"}
---
# case: port names
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  containers:
    - name: app
      ports: [{name: http, containerPort: 80}]
      livenessProbe: {httpGet: {port: http}}
      startupProbe: {tcpSocket: {port: 81}}
      readinessProbe: {httpGet: {port: htpp}}  # expect: probe-port-name
    - name: proxy
      livenessProbe: {tcpSocket: {port: http}}  # expect: probe-port-name
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray, namespace: shop}
spec:
  headGroupSpec:
    template:
      spec:
        containers: [{name: ray, livenessProbe: {httpGet: {port: dashboard}}}]
