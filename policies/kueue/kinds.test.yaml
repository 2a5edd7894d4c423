# case: a field of the other version
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  cohort: all  # expect: field-of-other-version
  queueingStrategy: FIFO  # expect: field-value
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata: {name: serving}
spec:
  cohort: all
---
# case: an older Kueue
# component: kueue=0.14.8
apiVersion: kueue.x-k8s.io/v1beta2  # expect: field-too-new
kind: LocalQueue
metadata: {name: research}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: Cohort
metadata: {name: all}
