# case: rules
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  failurePolicy:
    rules:
      - {action: FailJobSet, onJobFailureReasons: [PodFailurePolicy]}
      - {action: FailJobSet, name: on-host-fault}  # expect: failure-rule-name
      - {action: FailJobSet, name: failurePolicyRule0}  # expect: failure-rule-name
      - {action: RestartJobSet, onJobFailureReasons: [BackOffLimitExceeded]}  # expect: failure-reason
      - {action: RestartJob}  # expect: feature-gate
  replicatedJobs:
    - {name: few, template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
    - {name: many, replicas: 1025, template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}  # expect: restart-job-replicas
---
# case: in place, with the gate stated
# param: InPlaceRestart=true
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  failurePolicy: {restartStrategy: InPlaceRestart}
  replicatedJobs:
    - name: sound
      template:
        spec: {backoffLimit: 2147483647, podReplacementPolicy: Failed, parallelism: 2, completions: 2, template: {spec: {containers: [{name: main, image: "train:1"}]}}}
    - name: plain
      template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}  # expect: in-place-restart, in-place-restart, in-place-restart
---
# case: a gate in the controller's config
apiVersion: v1
kind: ConfigMap
metadata: {name: jobset-manager-config, namespace: jobset-system}
data:
  controller_manager_config.yaml: "featureGates: {RestartJob: true}"
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  failurePolicy: {rules: [{action: RestartJob}]}
  replicatedJobs: [{name: workers, template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}]
