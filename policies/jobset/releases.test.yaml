# component: jobset=0.7.3
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  failurePolicy: {restartStrategy: BlockingRecreate}
  replicatedJobs:
    - {name: fetch, template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}}
    - name: workers
      dependsOn: [{name: fetch, status: Complete}]  # expect: field-too-new
      template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}
