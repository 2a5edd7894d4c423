# case: valid claims
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  resourceClaims:
    - {name: shared, resourceClaimName: team.gpus}
    - {name: own, resourceClaimTemplateName: one-gpu}
  initContainers:
    - {name: warm, image: busybox, resources: {claims: [{name: shared}]}}
  containers:
    - name: train
      image: busybox
      resources:
        claims: [{name: shared, request: a}, {name: shared, request: b}, {name: own}]
---
# case: bad claims of a pod
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  containers: [{name: train, image: busybox}]
  resourceClaims:
    - {name: my.gpu, resourceClaimName: gpu}  # expect: pod-claim-name
    - {name: gpu, resourceClaimName: gpu}
    - {name: gpu, resourceClaimName: gpu}  # expect: pod-claim-name
    - {name: neither}  # expect: pod-claim-source
    - {name: both, resourceClaimName: gpu, resourceClaimTemplateName: gpu}  # expect: pod-claim-source
    - {name: capital, resourceClaimTemplateName: GPU}  # expect: pod-claim-source
---
# case: bad claims of a container
apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec:
  selector: {matchLabels: {app: train}}
  template:
    metadata: {labels: {app: train}}
    spec:
      resourceClaims:
        - {name: gpu, resourceClaimTemplateName: one-gpu}
        - {name: nic, resourceClaimTemplateName: one-nic}
      containers:
        - name: train
          image: busybox
          resources:
            claims:
              - name: gpus  # expect: container-claim "did you mean gpu?"
              - {name: gpu, request: gpu/large}  # expect: container-claim-request
              - name: gpu  # expect: container-claim-repeated
              - name: nic
              - {name: nic, request: fast}  # expect: container-claim-repeated
---
# case: claims of the pod as a whole
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  resourceClaims: [{name: gpu, resourceClaimName: gpu}]
  resources:
    claims: [{name: gpu}]  # expect: pod-level-claims
  containers: [{name: train, image: busybox}]
---
# case: resources of the pod as a whole
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  resources: {limits: {cpu: 1}}
  containers: [{name: train, image: busybox}]
---
# case: an operator that passes a pod's claims on as they are
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: claims}
spec:
  headGroupSpec:
    template:
      spec:
        containers: [{name: ray, image: ray}]
        resourceClaims:
          - name: gpu  # expect: pod-claim-source (error)
