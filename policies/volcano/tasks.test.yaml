# case: a sound job
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  minAvailable: 5
  networkTopology: {highestTierAllowed: 2}
  tasks:
    - {replicas: 1, template: {spec: {containers: [{name: main, image: "train:1"}]}}}
    - name: worker
      replicas: 4
      minAvailable: 2
      dependsOn: {name: [default0]}
      partitionPolicy: {totalPartitions: 2, partitionSize: 2, minPartitions: 1}
      topologyPolicy: restricted
      template: {spec: {containers: [{name: main, image: "train:1", resources: {limits: {cpu: 2}}}]}}
---
# case: a faulty one
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  minAvailable: 6  # expect: min-available
  networkTopology: {highestTierAllowed: 2, highestTierName: rack}  # expect: network-tier
  tasks:
    - {name: master, replicas: 1, dependsOn: {name: [worker]}, template: {spec: {containers: [{name: main, image: "train:1"}]}}}  # expect: depends-on
    - {name: master, dependsOn: {name: [workers]}, template: {spec: {containers: [{name: main, image: "train:1"}]}}}  # expect: task-name, depends-on
    - name: worker
      replicas: 4
      minAvailable: 5  # expect: min-available
      dependsOn: {name: [master]}  # expect: depends-on
      partitionPolicy: {totalPartitions: 3, partitionSize: 2, minPartitions: 1}  # expect: partitions, partitions
      topologyPolicy: restricted  # expect: numa-cpus
      template: {spec: {containers: [{name: main, image: "train:1"}]}}
---
# case: an update
# old
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  tasks: [{name: worker, replicas: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  minAvailable: 3
  queue: research  # expect: immutable
  tasks:
    - name: worker
      replicas: 4
      template: {spec: {containers: [{name: main, image: "train:2"}]}}  # expect: immutable
---
# case: scaled
# old
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  tasks: [{name: worker, replicas: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  tasks: [{name: worker, replicas: 4, template: {spec: {containers: [{name: main, image: "train:1"}]}}}]
