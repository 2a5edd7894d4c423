# case: sound references
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  coordinator: {replicatedJob: workers, jobIndex: 1, podIndex: 3}
  successPolicy: {operator: All, targetReplicatedJobs: [workers]}
  replicatedJobs:
    - {name: fetch, template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
    - name: workers
      replicas: 2
      dependsOn: [{name: fetch, status: Complete}]
      template: {spec: {completions: 4, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}
---
# case: faulty ones
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  startupPolicy: {startupPolicyOrder: InOrder}  # expect: depends-on-or-order
  successPolicy: {operator: All, targetReplicatedJobs: [worker]}  # expect: job-reference
  coordinator:
    replicatedJob: workers
    jobIndex: 2  # expect: coordinator
    podIndex: 4  # expect: coordinator
  replicatedJobs:
    - name: workers
      replicas: 2
      dependsOn: [{name: fetch, status: Complete}]  # expect: depends-on
      template: {spec: {completions: 4, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}
    - name: fetch
      replicas: 100000  # expect: pod-count
      template: {spec: {parallelism: 100000, completions: 100000, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}
---
# case: a coordinator in a Job without completions
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  coordinator: {replicatedJob: workers}  # expect: coordinator
  replicatedJobs: [{name: workers, template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}]
