# case: requests against published devices
# given
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]
---
# given
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1}
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: {name: node-1, generation: 2, resourceSliceCount: 1}
  devices:
    - name: gpu-0
      attributes: {model: {string: a100}, cuda: {version: 8.0.0}, example.com/numa: {int: 0}, healthy: {bool: true}}
      capacity: {memory: {value: 80Gi}}
    - name: gpu-1
      attributes: {model: {string: t4}}
      capacity: {memory: {value: 16Gi}}
---
# given
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-outdated}
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: {name: node-1, generation: 1, resourceSliceCount: 1}
  devices: [{name: gpu-0, attributes: {model: {string: h100}}}]
---
# given
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-2}
spec:
  driver: gpu.example.com
  nodeName: node-2
  pool: {name: node-2, resourceSliceCount: 1}
  devices: [{name: gpu-0, attributes: {model: {string: t4}}}]
---
# given
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: fabric}
spec:
  driver: nic.example.com
  allNodes: true
  pool: {name: fabric, resourceSliceCount: 1}
  devices: [{name: nic-0}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: wishes}
spec:
  devices:
    requests:
      - name: two
        exactly: {deviceClassName: gpu, count: 2}
      - name: three
        exactly: {deviceClassName: gpu, count: 3}  # expect: unsatisfiable-request (warning) "no node has more than 2"
      - name: three-of-an-unknown-class
        exactly: {deviceClassName: anything, count: 3}
      - name: every-type-of-attribute
        exactly:
          deviceClassName: gpu
          allocationMode: All
          selectors:
            - cel: {expression: "device.capacity['gpu.example.com'].memory.isGreaterThan(quantity('40Gi'))"}
            - cel: {expression: "device.attributes['gpu.example.com'].cuda.isGreaterThan(semver('7.5.0'))"}
            - cel: {expression: "device.attributes['gpu.example.com'].healthy"}
            - cel: {expression: "device.attributes['example.com'].numa == 0"}
            - cel: {expression: "!('speed' in device.attributes['nic.example.com'])"}
      - name: outdated
        exactly:  # expect: unsatisfiable-request "no device"
          deviceClassName: gpu
          selectors: [&h100 {cel: {expression: "device.attributes['gpu.example.com'].model == 'h100'"}}]
      - name: fallback
        firstAvailable:
          - {name: best, deviceClassName: gpu, selectors: [*h100]}
          - {name: any, deviceClassName: gpu}
      - name: no-fallback
        firstAvailable:  # expect: unsatisfiable-request
          - {name: best, deviceClassName: gpu, selectors: [*h100]}
          - {name: many, deviceClassName: gpu, count: 4}
      - name: broken
        exactly:
          deviceClassName: gpu
          selectors: [{cel: {expression: device.model}}]  # expect: selector-expression
---
# case: more devices than are compared
# param: dra.maxDevices=1
# given
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: fabric}
spec:
  driver: nic.example.com
  allNodes: true
  pool: {name: fabric, resourceSliceCount: 1}
  devices: [{name: nic-0}, {name: nic-1}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: nics}
spec:
  devices:
    requests: [{name: nic, exactly: {deviceClassName: nic, count: 3}}]  # expect: devices-not-compared (note)
---
# case: v1beta1
apiVersion: resource.k8s.io/v1beta1
kind: ResourceSlice
metadata: {name: node-1}
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: {name: node-1, resourceSliceCount: 1}
  devices: [{name: gpu-0, basic: {attributes: {model: {string: a100}}}}]
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaim
metadata: {name: gpus}
spec:
  devices:
    requests:
      - {name: one, deviceClassName: gpu, selectors: [{cel: {expression: "device.attributes['gpu.example.com'].model == 'a100'"}}]}
      - {name: two, deviceClassName: gpu, count: 2}  # expect: unsatisfiable-request
