# case: the schema
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  successPolicy: {operator: Most}  # expect: field-value
  replicatedJobs:
    - name: plain
      template: {spec: {template: {spec: {containers: [{name: main, image: "train:1"}]}}}}
