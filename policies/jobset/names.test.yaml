# case: names that fit
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  managedBy: kueue.x-k8s.io/multikueue
  network: {subdomain: train}
  coordinator: {replicatedJob: workers}
  replicatedJobs:
    - {name: workers, template: {spec: {completions: 8, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
---
# case: only the pods' names are too long
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: pretrain-of-a-large-model-on-many-nodes-in-a-row}
spec:
  coordinator: {replicatedJob: workers}  # expect: coordinator-address
  replicatedJobs:
    - {name: launcher, template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
    - {name: workers, template: {spec: {completions: 8, template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}  # expect: generated-name
---
# case: syntax
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: 8b}
spec:
  managedBy: kueue  # expect: managed-by
  network: {subdomain: train.ml}  # expect: label-name
  replicatedJobs:
    - name: workers  # expect: generated-name
      groupName: GPU  # expect: label-name
      template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}
