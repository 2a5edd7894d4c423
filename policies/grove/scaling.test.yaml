apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: serve}
spec:
  template:
    cliques:
      - {name: leader, spec: {roleName: leader, podSpec: &pod {containers: [{name: main, image: "serve:1"}]}}}
      - {name: worker, spec: {roleName: worker, replicas: 2, minAvailable: 3, podSpec: *pod}}  # expect: min-available
      - {name: router, spec: {roleName: router, replicas: 2, autoScalingConfig: {maxReplicas: 4}, podSpec: *pod}}
      - {name: cache, spec: {roleName: cache, replicas: 4, autoScalingConfig: {minReplicas: 1, maxReplicas: 3}, podSpec: *pod}}  # expect: autoscaling-bounds, autoscaling-bounds
    podCliqueScalingGroups:
      - {name: decode, cliqueNames: [leader, worker], scaleConfig: {minReplicas: 1, maxReplicas: 4}}
      - name: decode  # expect: scaling-group
        cliqueNames:
          - leader  # expect: scaling-group
          - workers  # expect: scaling-group
          - router  # expect: scaling-group
