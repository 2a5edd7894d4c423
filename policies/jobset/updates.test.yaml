# case: a running JobSet
# old
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  failurePolicy: {maxRestarts: 1}
  replicatedJobs:
    - {name: workers, template: {spec: {parallelism: 2, completions: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  ttlSecondsAfterFinished: 60
  failurePolicy: {maxRestarts: 2}  # expect: policy-immutable
  network: {subdomain: train}  # expect: policy-immutable
  replicatedJobs:
    - name: workers
      replicas: 2  # expect: jobs-immutable
      template:
        spec:
          parallelism: 2
          completions: 4  # expect: jobs-immutable
          template:
            spec:
              nodeSelector: {pool: a}  # expect: jobs-immutable
              containers:
                - name: main
                  image: train:2  # expect: jobs-immutable
---
# case: a suspended one may move
# old
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  suspend: true
  replicatedJobs:
    - {name: workers, template: {spec: {parallelism: 2, completions: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
    - name: workers
      template:
        spec:
          parallelism: 2
          completions: 2
          template:
            metadata: {labels: {team: ml}}
            spec: {nodeSelector: {pool: a}, containers: [{name: main, image: "train:1"}]}
---
# case: a renamed job
# old
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
    - {name: workers, template: {spec: {parallelism: 2, completions: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs: [{name: nodes, template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}]  # expect: jobs-immutable
---
# case: resized
# param: ElasticJobSet=true
# old
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
    - {name: workers, template: {spec: {parallelism: 2, completions: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
    - {name: workers, template: {spec: {parallelism: 4, completions: 4, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
---
# case: resized unevenly
# param: ElasticJobSet=true
# old
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
    - {name: workers, template: {spec: {parallelism: 2, completions: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
    - {name: workers, template: {spec: {parallelism: 2, completions: 4, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}  # expect: elastic-size
