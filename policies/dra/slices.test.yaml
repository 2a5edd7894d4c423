# case: a slice gains a device
# old
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec: {driver: gpu.example.com, nodeName: node-1, pool: {name: rack-1/node-1, generation: 0, resourceSliceCount: 1}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: {name: rack-1/node-1, generation: 1, resourceSliceCount: 1}
  devices:
    - name: gpu-0
      attributes:
        model: {string: a100}
        healthy: {bool: false}
        example.com/numa_node: {int: 0}
        driverVersion: {version: 580.1.0-rc.1}
      capacity:
        memory: {value: 80Gi}
---
# case: a slice for some nodes
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: rack-1}
spec:
  driver: nic.example.com
  pool: {name: rack-1, resourceSliceCount: 1}
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: ["1"]}]}]}
---
# case: a bad pool
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec:  # expect: slice-nodes
  driver: example.com/gpu  # expect: slice-pool
  pool:
    name: Node_1  # expect: slice-pool
    generation: -1  # expect: slice-pool
    resourceSliceCount: -1  # expect: slice-pool
---
# case: bad nodes
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec:  # expect: slice-nodes
  driver: gpu.example.com
  pool: {name: node-1, resourceSliceCount: 1}
  nodeName: Node_1  # expect: slice-nodes
  allNodes: false  # expect: slice-nodes
  nodeSelector:
    nodeSelectorTerms: [{}, {}]  # expect: slice-nodes
---
# case: nodes chosen for each device
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: rack-1}
spec:
  driver: gpu.example.com
  pool: {name: rack-1, resourceSliceCount: 1}
  perDeviceNodeSelection: true  # expect: slice-feature-gate (warning)
  devices:
    - name: gpu-0
      nodeName: node-1  # expect: slice-feature-gate "DRAPartitionableDevices"
      nodeSelector: {}  # expect: slice-feature-gate
      bindsToNode: true  # expect: slice-feature-gate "DRADeviceBindingConditions"
      allowMultipleAllocations: false
      taints: [{key: hot, effect: NoSchedule}]  # expect: slice-feature-gate "DRADeviceTaints"
---
# case: bad devices
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec:
  driver: gpu.example.com
  allNodes: true
  pool: {name: node-1, resourceSliceCount: 1}
  devices:
    - name: GPU-0  # expect: slice-devices
    - name: gpu-1
    - name: gpu-1  # expect: slice-devices
      attributes:
        numa-node: {int: 0}  # expect: device-attribute
        model: {}  # expect: device-attribute
        driverVersion: {version: "580.1"}  # expect: device-attribute
        serial: {string: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}  # expect: device-attribute
    - name: gpu-2  # expect: device-attribute "at most 32"
      attributes:
        {a: &one {int: 1},
         a0: *one, a1: *one, a2: *one, a3: *one, a4: *one, a5: *one, a6: *one, a7: *one, a8: *one, a9: *one, a10: *one,
         a11: *one, a12: *one, a13: *one, a14: *one, a15: *one, a16: *one, a17: *one, a18: *one, a19: *one, a20: *one,
         a21: *one, a22: *one, a23: *one, a24: *one, a25: *one, a26: *one, a27: *one, a28: *one, a29: *one, a30: *one,
         a31: *one}
---
# case: 129 devices
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec:
  driver: gpu.example.com
  allNodes: true
  pool: {name: node-1, resourceSliceCount: 1}
  devices:  # expect: slice-devices
    [{name: d0}, {name: d1}, {name: d2}, {name: d3}, {name: d4}, {name: d5}, {name: d6}, {name: d7}, {name: d8},
     {name: d9}, {name: d10}, {name: d11}, {name: d12}, {name: d13}, {name: d14}, {name: d15}, {name: d16},
     {name: d17}, {name: d18}, {name: d19}, {name: d20}, {name: d21}, {name: d22}, {name: d23}, {name: d24},
     {name: d25}, {name: d26}, {name: d27}, {name: d28}, {name: d29}, {name: d30}, {name: d31}, {name: d32},
     {name: d33}, {name: d34}, {name: d35}, {name: d36}, {name: d37}, {name: d38}, {name: d39}, {name: d40},
     {name: d41}, {name: d42}, {name: d43}, {name: d44}, {name: d45}, {name: d46}, {name: d47}, {name: d48},
     {name: d49}, {name: d50}, {name: d51}, {name: d52}, {name: d53}, {name: d54}, {name: d55}, {name: d56},
     {name: d57}, {name: d58}, {name: d59}, {name: d60}, {name: d61}, {name: d62}, {name: d63}, {name: d64},
     {name: d65}, {name: d66}, {name: d67}, {name: d68}, {name: d69}, {name: d70}, {name: d71}, {name: d72},
     {name: d73}, {name: d74}, {name: d75}, {name: d76}, {name: d77}, {name: d78}, {name: d79}, {name: d80},
     {name: d81}, {name: d82}, {name: d83}, {name: d84}, {name: d85}, {name: d86}, {name: d87}, {name: d88},
     {name: d89}, {name: d90}, {name: d91}, {name: d92}, {name: d93}, {name: d94}, {name: d95}, {name: d96},
     {name: d97}, {name: d98}, {name: d99}, {name: d100}, {name: d101}, {name: d102}, {name: d103}, {name: d104},
     {name: d105}, {name: d106}, {name: d107}, {name: d108}, {name: d109}, {name: d110}, {name: d111},
     {name: d112}, {name: d113}, {name: d114}, {name: d115}, {name: d116}, {name: d117}, {name: d118},
     {name: d119}, {name: d120}, {name: d121}, {name: d122}, {name: d123}, {name: d124}, {name: d125},
     {name: d126}, {name: d127}, {name: d128}]
---
# case: a slice moves
# old
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec: {driver: gpu.example.com, nodeName: node-1, pool: {name: node-1, resourceSliceCount: 1}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec:
  driver: gpu.example.com
  nodeName: node-2  # expect: slice-immutable
  pool: {name: node-2, resourceSliceCount: 1}  # expect: slice-immutable
---
# case: in v1beta1 a device has its attributes under basic
apiVersion: resource.k8s.io/v1beta1
kind: ResourceSlice
metadata: {name: node-1}
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: {name: node-1, resourceSliceCount: 1}
  devices:
    - name: gpu-0
      basic:
        attributes:
          model: {string: a100}
          driver: {version: v8}  # expect: device-attribute
