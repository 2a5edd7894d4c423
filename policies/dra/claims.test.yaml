# case: a valid claim
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpus}
spec:
  devices:
    requests:
      - name: main
        exactly:
          deviceClassName: gpu.example.com
          count: 30
          selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]
          tolerations: [{key: example.com/hot, value: "true", effect: NoSchedule}, {operator: Exists}]
      - name: rest
        exactly: {deviceClassName: gpu.example.com, allocationMode: All, count: 0}
      - name: nic
        firstAvailable:
          - {name: fast, deviceClassName: nic.example.com}
          - {name: main, deviceClassName: nic.example.com, count: 2}
    constraints: [{requests: [main, nic/fast], matchAttribute: Example.com/numa_node}]
    config: [{requests: [nic], opaque: {driver: nic.example.com, parameters: {mtu: 9000}}}]
---
# case: bad requests
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpus}
spec:
  devices:
    requests:
      - {name: my_gpu, exactly: &gpu {deviceClassName: gpu}}  # expect: request-name
      - {name: gpu, exactly: *gpu}
      - {name: gpu, exactly: *gpu}  # expect: request-name
      - {name: neither}  # expect: request-kind
      - {name: both, exactly: *gpu, firstAvailable: [{name: a, deviceClassName: gpu}]}  # expect: request-kind
      - name: twins
        firstAvailable:
          - {name: a, deviceClassName: gpu}
          - {name: a, deviceClassName: gpu}  # expect: request-name
      - {name: class, exactly: {deviceClassName: nvidia.com/gpu}}  # expect: class-name
      - {name: mode, exactly: {deviceClassName: gpu, allocationMode: all}}  # expect: allocation-mode "did you mean All?"
      - {name: all, exactly: {deviceClassName: gpu, allocationMode: All, count: 1}}  # expect: count
      - {name: negative, exactly: {deviceClassName: gpu, count: -1}}  # expect: count
      - name: tolerant
        exactly:
          deviceClassName: gpu
          tolerations:
            - {key: too hot}  # expect: toleration
            - {key: hot, value: very much}  # expect: toleration
            - {key: hot, operator: Exists, value: "true"}  # expect: toleration
---
# case: more devices than a claim can get
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpus}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu, count: 33}}]  # expect: too-many-devices (warning)
---
# case: bad constraints
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpus}
spec:
  devices:
    requests:
      - {name: gpu, firstAvailable: [{name: large, deviceClassName: gpu}]}
    constraints:
      - {requests: [gpu]}  # expect: constraint-attribute
      - {matchAttribute: numa}  # expect: constraint-attribute
      - {matchAttribute: example.com/numa-node}  # expect: constraint-attribute
      - {matchAttribute: example.com/numa, requests: [gpus]}  # expect: request-reference "did you mean gpu?"
      - {matchAttribute: example.com/numa, requests: [large]}  # expect: request-reference
      - {matchAttribute: example.com/numa, requests: [gpu, gpu]}  # expect: request-reference
---
# case: long lists
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpus}
spec:
  devices:
    requests:
      - name: gpu
        firstAvailable:  # expect: list-size "at most 8"
          [{name: a, deviceClassName: gpu}, {name: b, deviceClassName: gpu}, {name: c, deviceClassName: gpu},
           {name: d, deviceClassName: gpu}, {name: e, deviceClassName: gpu}, {name: f, deviceClassName: gpu},
           {name: g, deviceClassName: gpu}, {name: h, deviceClassName: gpu}, {name: i, deviceClassName: gpu}]
      - name: picky
        exactly:
          deviceClassName: gpu
          selectors:  # expect: list-size
            [&s {cel: {expression: "true"}},
             *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s,
             *s, *s, *s, *s, *s]
    constraints:  # expect: list-size
      [&c {matchAttribute: example.com/numa},
       *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c,
       *c, *c, *c, *c, *c]
---
# case: a class with 33 selectors
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors:  # expect: list-size
    [&s {cel: {expression: "true"}},
     *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s, *s,
     *s, *s, *s, *s, *s]
---
# case: admin access in a labelled Namespace
# given
apiVersion: v1
kind: Namespace
metadata: {name: admins, labels: {resource.kubernetes.io/admin-access: "true"}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: monitor, namespace: admins}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, adminAccess: true}}]}}
---
# case: in a plain one
# given
apiVersion: v1
kind: Namespace
metadata: {name: plain}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: monitor, namespace: plain}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, adminAccess: true}}]}}  # expect: admin-access (error)
---
# case: in an unknown one
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: monitor, namespace: shop}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, adminAccess: true}}]}}  # expect: admin-access (warning)
---
# case: a template that names its claims
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata:
    name: gpu  # expect: template-metadata
    labels: {team: ml}
  spec: {}
---
# case: defaults are left out
# old
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata: {labels: {team: ml}, annotations: {note: shared}}
  spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, allocationMode: ExactCount, count: 1}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata: {labels: {team: ml}, annotations: {note: shared}}
  spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}
---
# case: a template changes
# old
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  metadata: {labels: {team: ml}}  # expect: claim-immutable
  spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, count: 2}}]}}  # expect: claim-immutable
---
# case: only a field behind a feature gate changes
# old
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec:
  spec:
    devices:
      requests:
        - {name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: 1Gi}}}}  # expect: claim-feature-gate
---
# case: an attribute that must differ is named in full, too
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu, count: 2}}]
    constraints: [{distinctAttribute: numa}]  # expect: constraint-attribute
---
# case: in v1beta1 a request has no exactly
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaim
metadata: {name: gpus}
spec:
  devices:
    requests:
      - {name: one, deviceClassName: gpu.example.com}
      - {name: all, deviceClassName: gpu.example.com, allocationMode: All, count: 2}  # expect: count
      - {name: any, count: 2, firstAvailable: [{name: a, deviceClassName: gpu}]}  # expect: request-kind
      - {name: newer, exactly: {deviceClassName: gpu.example.com}}  # expect: request-kind
