# case: a queue by itself
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 16}]}
        - {name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {nodeLabels: {gpu: h100}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: research}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fits, labels: {kueue.x-k8s.io/queue-name: main}}
spec:
  parallelism: 2
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: spans-flavors, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: never-fits (error) "24 nvidia.com/gpu of one flavor"
spec:
  parallelism: 3
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: wants-the-small-flavor, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: never-fits
spec:
  parallelism: 2
  template:
    spec: {nodeSelector: {gpu: a100}, restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: asks-for-cpu, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: resource-not-covered (warning)
spec:
  parallelism: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {cpu: 4}}}]}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: one-flavor-each, labels: {kueue.x-k8s.io/queue-name: main}}
spec:
  replicatedJobs:
    - name: trainers
      replicas: 2
      template: &job
        spec:
          template: &pod {spec: {containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}}
    - {name: judges, template: *job}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: too-much-in-all, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: never-fits (error) "32 nvidia.com/gpu in all"
spec:
  headGroupSpec:
    template: &pod {spec: {containers: [{name: main, image: "ray:2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
  workerGroupSpecs:
    - {groupName: a, replicas: 2, template: *pod}
    - {groupName: b, replicas: 1, template: *pod}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: group-by-group, labels: {kueue.x-k8s.io/queue-name: main}}
spec:
  replicas: 10
  leaderWorkerTemplate:
    size: 2
    workerTemplate: {spec: {containers: [{name: main, image: "serve:1", resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
# case: a tree of cohorts
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  cohortName: lab
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: serving}
spec:
  namespaceSelector: {}
  cohortName: all
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 64, lendingLimit: 16}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: lab}
spec:
  parentName: all
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: research}
---
apiVersion: batch/v1
kind: Job
metadata: {name: borrows-all, labels: {kueue.x-k8s.io/queue-name: main}}
spec:
  parallelism: 4
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: needs-more, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: exceeds-cohort (warning) "more than 32"
spec:
  parallelism: 5
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}
---
# case: the rest of the cohort is elsewhere
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  cohortName: all
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: research}
---
apiVersion: batch/v1
kind: Job
metadata: {name: may-borrow, labels: {kueue.x-k8s.io/queue-name: main}}
spec:
  parallelism: 100
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}
---
# case: a limit on borrowing
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  cohortName: all
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8, borrowingLimit: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: research}
---
apiVersion: batch/v1
kind: Job
metadata: {name: above-the-limit, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: never-fits (error)
spec:
  parallelism: 3
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}
---
# case: two versions of the queue
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 16}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: research}
---
apiVersion: batch/v1
kind: Job
metadata: {name: meets-either, labels: {kueue.x-k8s.io/queue-name: main}}
spec:
  parallelism: 3
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}
---
# case: Kueue's config is known
apiVersion: v1
kind: ConfigMap
metadata: {name: kueue-manager-config, namespace: kueue-system}
data:
  controller_manager_config.yaml: "resources: {excludeResourcePrefixes: [rdma/]}"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: research}
---
apiVersion: batch/v1
kind: Job
metadata: {name: left-out, labels: {kueue.x-k8s.io/queue-name: main}}
spec:
  parallelism: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {rdma/ib: 1}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-covered, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: resource-not-covered (error)
spec:
  parallelism: 1
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: "train:1", resources: {limits: {memory: 1Gi}}}]}
---
# case: sizes that are written elsewhere
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
    - {coveredResources: [nvidia.com/gpu], flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main}
spec: {clusterQueue: research}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch}
spec:
  mlPolicy: {numNodes: 2}
  template:
    spec:
      replicatedJobs:
        - name: node
          template: {spec: {template: {spec: {containers: [{name: node, resources: {limits: {nvidia.com/gpu: 4}}}]}}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: as-the-runtime, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: never-fits "needs 8"
spec: {runtimeRef: {name: torch}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: smaller, labels: {kueue.x-k8s.io/queue-name: main}}
spec: {runtimeRef: {name: torch}, trainer: {numNodes: 1}}
---
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: tensorflow, labels: {kueue.x-k8s.io/queue-name: main}}  # expect: never-fits
spec:
  tfReplicaSpecs:
    Worker: {replicas: 2, template: {spec: {containers: [{name: tensorflow, resources: {limits: {nvidia.com/gpu: 4}}}]}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  template:
    metadata: {labels: {kueue.x-k8s.io/queue-name: main}}  # expect: never-fits
    spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}
