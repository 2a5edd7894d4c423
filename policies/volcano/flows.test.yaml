apiVersion: flow.volcano.sh/v1alpha1
kind: JobFlow
metadata: {name: pipeline}
spec:
  jobRetainPolicy: keep  # expect: field-value
  flows:
    - {name: fetch}
    - {name: train, dependsOn: {targets: [fetch]}}
    - {name: report, dependsOn: {targets: [trian]}}  # expect: flow-order "did you mean train"
    - {name: score, dependsOn: {targets: [tune]}}  # expect: flow-order "itself"
    - {name: tune, dependsOn: {targets: [score]}}  # expect: flow-order "itself"
