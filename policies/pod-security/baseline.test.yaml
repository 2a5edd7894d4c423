# case: all that the level forbids
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop, annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}}  # expect: unconfined-annotation
spec:
  hostPID: true  # expect: host-namespace
  securityContext:
    windowsOptions: {hostProcess: true}  # expect: privileged
    seccompProfile: {type: Unconfined}  # expect: unconfined
    seLinuxOptions: {type: spc_t}  # expect: selinux
    sysctls:
      - {name: net.core.somaxconn, value: "1024"}  # expect: sysctl
  volumes:
    - {name: logs, hostPath: {path: /var/log}}  # expect: host-path
  initContainers:
    - name: setup
      securityContext: {privileged: true}  # expect: privileged
  containers:
    - name: app
      ports:
        - {containerPort: 80, hostPort: 80}  # expect: host-port
      lifecycle:
        preStop:
          httpGet: {port: 80, host: db}  # expect: probe-host
      securityContext:
        capabilities: {add: [CHOWN, IPC_LOCK]}  # expect: added-capability
        appArmorProfile: {type: Unconfined}  # expect: unconfined
        seLinuxOptions: {role: sysadm_r}  # expect: selinux
        procMount: Unmasked  # expect: proc-mount
---
# case: near misses
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop, annotations: {container.apparmor.security.beta.kubernetes.io/app: localhost/web}}
spec:
  securityContext:
    seccompProfile: {type: RuntimeDefault}
    seLinuxOptions: {type: container_engine_t, level: "s0:c1"}
    sysctls:
      - {name: net.ipv4.tcp_rmem, value: "1"}
  volumes:
    - {name: share, nfs: {server: nas, path: /}}
  containers:
    - name: app
      securityContext:
        privileged: false
        procMount: Default
        capabilities: {add: [CHOWN, NET_BIND_SERVICE]}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray, namespace: shop}
spec:
  headGroupSpec:
    template:
      spec:
        hostPID: false
        containers:
          - name: app
            ports: [{containerPort: 80, hostPort: 0}]
            livenessProbe:
              tcpSocket: {port: 80, host: ""}
            securityContext: {seLinuxOptions: {user: ""}}
---
# case: a host network's ports are one fault
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostNetwork: true  # expect: host-namespace
  containers: [{name: app, ports: [{containerPort: 80}]}]
---
# case: a pinned version
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/enforce-version: v1.31
---
apiVersion: v1
kind: Pod
metadata: {name: probe, namespace: shop}
spec:
  containers:
    - name: app
      livenessProbe:
        tcpSocket: {port: 80, host: db}
---
apiVersion: v1
kind: Pod
metadata: {name: sysctl, namespace: shop}
spec:
  securityContext:
    sysctls:
      - {name: net.ipv4.tcp_rmem, value: "1"}  # expect: sysctl
  containers: [{name: app}]
---
# case: a server knows no later standard
# component: kubernetes=1.33.0
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/enforce-version: v1.34
---
apiVersion: v1
kind: Pod
metadata: {name: probe, namespace: shop}
spec:
  containers:
    - name: app
      livenessProbe:
        tcpSocket: {port: 80, host: db}
---
# case: a user namespace from 1.35
# component: kubernetes=1.35.0
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec:
  hostUsers: false
  containers:
    - name: app
      securityContext: {procMount: Unmasked}
---
# case: seccomp was an annotation before v1.19
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/enforce-version: v1.18
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop, annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined}}  # expect: unconfined-annotation
spec:
  containers: [{name: app}]
