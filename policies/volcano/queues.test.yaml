# case: jobs and their queues
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec: {parent: lab, capability: {nvidia.com/gpu: 16}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: lab}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: elastic}
spec:
  queue: research
  minAvailable: 2
  tasks:
    - {name: main, replicas: 4, template: {spec: {containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: gang}
spec:
  queue: research  # expect: exceeds-capability (warning)
  tasks:
    - {name: main, replicas: 4, template: {spec: {containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: inner}
spec: {queue: lab, tasks: [{name: main}]}  # expect: queue (error)
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: lost}
spec: {queue: serving, tasks: [{name: main}]}  # expect: queue (warning)
---
# case: amounts
# component: volcano=1.15.1
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec:
  capability: {cpu: 64, nvidia.com/gpu: 16}
  deserved:
    cpu: 64000m
    nvidia.com/gpu: 24  # expect: queue-amounts
  guarantee:
    resource:
      cpu: 96  # expect: queue-amounts
      memory: 1Gi  # expect: queue-amounts "not listed"
      nvidia.com/gpu: 8
