# case: tokens on the first Ray that has them
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: own-token}
spec:
  rayVersion: v2.52.0rc1
  authOptions: {mode: token, secretName: token}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: kubernetes-token}
spec:
  rayVersion: "2.55"
  authOptions: {mode: token, enableK8sTokenAuth: true, secretName: ""}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: versions-compare-as-numbers}
spec:
  entrypoint: run
  rayClusterSpec:
    rayVersion: 2.100.0
    authOptions: {mode: token, enableK8sTokenAuth: false}
    headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: tokens on a Ray that is too old, or unknown
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: old}
spec:
  rayVersion: 2.9.3  # expect: auth-ray-version
  authOptions: {mode: token}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: unparsable}
spec:
  rayVersion: "3"  # expect: auth-ray-version
  authOptions: {mode: token}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: absent}
spec:  # expect: auth-ray-version "is not set"
  authOptions: {mode: token}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: "ray:2.52.0"}]}}}
---
# case: faults with Kubernetes' tokens
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: old}
spec:
  rayVersion: 2.54.1  # expect: k8s-auth-ray-version
  authOptions: {mode: token, enableK8sTokenAuth: true, secretName: token}  # expect: k8s-auth-secret-name
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: no-mode}
spec:
  authOptions: {enableK8sTokenAuth: true}  # expect: k8s-auth-needs-token
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: embedded}
spec:
  entrypoint: run
  rayClusterSpec:
    authOptions: {enableK8sTokenAuth: true}  # expect: k8s-auth-embedded
    headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: the gates are off
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: tuning}
spec:
  networkPolicy: {workerGroups: [{groupName: absent}]}  # expect: gate-network-policy
  tlsOptions: {enabled: false}  # expect: gate-tls
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: network policies
# param: RayClusterNetworkPolicy=true
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: open-ingress}
spec:
  networkPolicy:
    mode: DenyAllEgress
    head: {ingressRules: [{}]}  # expect: network-rules-vs-mode
    worker: {ingressRules: [], egressRules: [{}]}
    workerGroups:
      - {groupName: cpu, ingressRules: [{}]}  # expect: network-rules-vs-mode
      - {groupName: gpu}  # expect: network-group-exists
  headGroupSpec: {template: &pod {spec: {containers: [{name: ray, image: ray}]}}}
  workerGroupSpecs:
    - {groupName: cpu, template: *pod}
    - {groupName: GPU, template: *pod}  # expect: network-group-name
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: open-egress}
spec:
  networkPolicy:
    mode: DenyAllIngress
    head: {ingressRules: [{}]}
    worker: {egressRules: [{}]}  # expect: network-rules-vs-mode
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: closed}
spec:
  networkPolicy: {head: {ingressRules: [{}], egressRules: [{}]}}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: TLS
# param: RayClusterMTLS=true
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: enabled}
spec:
  tlsOptions: {enabled: true}
  autoscalerOptions:
    env: [{name: RAY_TLS_CA_CERT}]  # expect: tls-reserved-env
    volumeMounts: [{name: ray-tls, mountPath: /certs}]  # expect: tls-reserved-mount
  headGroupSpec:
    template:
      spec:
        containers:
          - {name: ray, image: ray, env: [{name: TLS}], volumeMounts: [{name: config, mountPath: /etc/ray}]}  # expect: mount-volume
          - {name: sidecar, image: ray, env: [{name: RAY_USE_TLS}]}
  workerGroupSpecs:
    - groupName: cpu
      template:
        spec:
          containers:
            - name: ray
              image: ray
              env: [{name: RAY_USE_TLS, value: "1"}]  # expect: tls-reserved-env
              volumeMounts: [{name: certs, mountPath: /etc/ray/tls}]  # expect: tls-reserved-mount, mount-volume
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: disabled}
spec:
  tlsOptions: {enabled: false}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray, env: [{name: RAY_USE_TLS}]}]}}}
