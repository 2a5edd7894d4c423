# case: names, ports and policies that are allowed
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true
  initContainers:
    - name: setup
      image: setup
      ports: [{containerPort: 80, hostPort: 80}]
    - name: proxy
      image: proxy
      restartPolicy: Always
      ports: [{containerPort: 80, hostPort: 80}]
      readinessProbe: {tcpSocket: {port: 80}}
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
  containers:
    - name: 1st-app
      image: Not A Reference
      ports:
        - {name: http, containerPort: 80, hostPort: 80}
        - {name: fifteen-letters, containerPort: 80, hostPort: 80, protocol: UDP}
        - {containerPort: 65535}
      resizePolicy:
        - {resourceName: cpu, restartPolicy: NotRequired}
        - {resourceName: memory, restartPolicy: RestartContainer}
    - name: metrics
      image: metrics
      ports: [{name: http, containerPort: 9090}]
  ephemeralContainers: []
---
# case: names and images
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: myApp, image: app}  # expect: container-name
    - {name: side, image: side}
    - {name: bare}  # expect: container-image
  initContainers:
    - {name: side, image: side}  # expect: container-name-unique "spec.containers[1].name"
---
# case: ports
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  initContainers:
    - name: setup
      image: setup
      ports:
        - {containerPort: 1, hostPort: 53}
        - {containerPort: 2, hostPort: 53}  # expect: host-port-unique
  containers:
    - name: app
      image: app
      ports:
        - {containerPort: 65536}  # expect: container-port-number
        - {containerPort: 79, hostPort: -1}  # expect: container-port-number
        - {containerPort: 80, name: sixteen-letters-x}  # expect: container-port-name
        - {containerPort: 81, name: "8080"}  # expect: container-port-name
        - {containerPort: 82, name: http, hostPort: 82}
        - {containerPort: 83, name: http}  # expect: container-port-name-unique
        - {containerPort: 83}  # expect: container-port-repeated (warning)
    - name: side
      image: side
      ports:
        - {containerPort: 84, hostPort: 82}  # expect: host-port-unique
        - {containerPort: 85, hostPort: 82, hostIP: 10.0.0.1}
---
# case: a host port that differs on the node's network
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true
  containers:
    - name: app
      image: app
      ports: [{containerPort: 80, hostPort: 8080}]  # expect: host-network-port
---
# case: restart and resize policies
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  restartPolicy: Never
  initContainers:
    - name: setup
      image: setup
      restartPolicy: Never  # expect: container-restart-policy (warning)
    - name: migrate
      image: migrate
      readinessProbe: {tcpSocket: {port: 80}}  # expect: init-container-probe
      lifecycle: {}  # expect: init-container-probe
  containers:
    - name: app
      image: app
      restartPolicy: Always  # expect: container-restart-policy (warning)
      resizePolicy:
        - {resourceName: cpu, restartPolicy: RestartContainer}  # expect: resize-policy "Never"
        - {resourceName: cpu, restartPolicy: NotRequired}  # expect: resize-policy-unique
        - {resourceName: storage, restartPolicy: NotRequired}  # expect: resize-policy
        - {resourceName: memory, restartPolicy: Sometimes}  # expect: resize-policy
---
# case: before 1.34 the policy is refused
# component: kubernetes=1.33.0
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: app, image: app, restartPolicy: Never}]  # expect: container-restart-policy (error)
---
# case: from 1.35 any container has a restart policy
# component: kubernetes=1.35.0
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: app, image: app, restartPolicy: Never}
    - {name: side, image: side, restartPolicy: never}  # expect: container-restart-policy
---
# case: ephemeral containers
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: app, image: app}]
  ephemeralContainers: [{name: debug, image: busybox}]  # expect: ephemeral-containers
---
# case: a Pod that is being debugged keeps its ephemeral containers
# old
apiVersion: v1
kind: Pod
metadata: {name: web, resourceVersion: "7"}
spec:
  containers: [{name: app, image: app}]
  ephemeralContainers: [{name: debug, image: busybox}]
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: app, image: "app:2"}]
---
# case: a template that an operator fills in gets warnings, and none for what it leaves out
apiVersion: sagemaker.amazonaws.com/v1
kind: HyperPodPyTorchJob
metadata: {name: train}
spec:
  replicaSpecs:
  - template:
      spec:
        containers:
          - name: head
            ports: [{containerPort: 8265, name: a-very-long-dashboard}]  # expect: container-port-name (warning)
            readinessProbe: {periodSeconds: 5}
            volumeMounts: [{name: added-by-the-operator, mountPath: /data}]
            resources:
              # No operator mends resources, so their faults stay errors.
              requests: {nvidia.com/gpu: 1, cpu: 2}  # expect: request-above-limit (error), request-needs-equal-limit (error)
              limits: {cpu: "1"}
---
# case: what an operator passes on gets errors
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray}
spec:
  headGroupSpec:
    template:
      spec:
        volumes:
          - {name: code, configMap: {name: code, items: [{key: a, path: /a}]}}  # expect: volume-file-path (error)
          - {name: data, nfs: {server: files, path: data}}  # expect: nfs-volume-path (error)
        containers:
          - name: head
            ports: [{containerPort: 8265, name: a-very-long-dashboard}]  # expect: container-port-name (error)
            readinessProbe: {periodSeconds: 5}  # expect: handler (error)
            volumeMounts: [{name: ray-logs, mountPath: /tmp/ray}]
---
# case: an operator's template may write an empty list of ephemeral containers
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray}
spec:
  headGroupSpec:
    template:
      spec:
        containers: [{name: ray, image: "ray:2.50.0"}]
        ephemeralContainers: []
