apiVersion: disaggregatedset.x-k8s.io/v1
kind: DisaggregatedSet
metadata: {name: sound}
spec:
  placementPolicy: {type: ExclusiveSlice, topology: example.com/rack}
  roles:
    - name: prefill
      spec:
        replicas: 0
        rolloutStrategy: {rollingUpdateConfiguration: {partition: 0}}
        leaderWorkerTemplate: &group {workerTemplate: {spec: {containers: [{name: main, image: "serve:1"}]}}}
    - {name: decode, scaling: {mode: External}, spec: {leaderWorkerTemplate: *group}}
---
apiVersion: disaggregatedset.x-k8s.io/v1
kind: DisaggregatedSet
metadata: {name: a-name-that-leaves-little-room-for-roles}
spec:
  slices: 2
  placementPolicy: {type: ExclusiveSlice}  # expect: placement "needs a topology", placement "annotation"
  roles:
    - name: prefill
      metadata: {annotations: {leaderworkerset.sigs.k8s.io/exclusive-topology: example.com/rack}}
      spec:
        replicas: 0  # expect: role-scaling
        leaderWorkerTemplate: &group {workerTemplate: {spec: {containers: [{name: main, image: "serve:1"}]}}}
    - name: decoding  # expect: role-name
      spec:
        rolloutStrategy: {rollingUpdateConfiguration: {partition: 1}}  # expect: role-partition
        leaderWorkerTemplate:
          <<: *group
          size: 8
          subGroupPolicy: {subGroupSize: 3}  # expect: subgroup-size
    - {name: route, scaling: {mode: External}, spec: {leaderWorkerTemplate: *group}}  # expect: role-scaling
