# case: a sound queue
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}
  flavorFungibility: {whenCanBorrow: TryNextFlavor, preference: BorrowingOverPreemption}
  admissionChecksStrategy: {admissionChecks: [{name: capacity, onFlavors: [h100]}]}
  concurrentAdmissionPolicy: {migration: {mode: TryPreferredFlavors, constraints: {lastAcceptableFlavorName: h100}}}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
# case: a faulty one
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  preemption: {borrowWithinCohort: {policy: LowerPriority}}  # expect: preempt-to-borrow
  flavorFungibility: {preference: BorrowingOverPreemption}  # expect: flavor-preference
  admissionChecksStrategy: {admissionChecks: [{name: capacity, onFlavors: [h200]}]}  # expect: check-on-flavor
  queueingStrategy: StrictFIFO  # expect: concurrent-admission
  concurrentAdmissionPolicy: {migration: {mode: RetainFirstAdmission, constraints: {lastAcceptableFlavorName: h200}}}  # expect: concurrent-admission, concurrent-admission
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
# case: both lists of checks
# component: kueue=0.14.8
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata: {name: research}
spec:
  admissionChecks: [capacity]  # expect: checks-twice
  admissionChecksStrategy: {admissionChecks: [{name: budget}]}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata: {name: serving}
spec:
  admissionChecks: [capacity]
