# old
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: serve}
spec:
  template:
    cliques:
      - {name: router, spec: {roleName: router, podSpec: &pod {containers: [{name: main, image: "serve:1"}]}}}
      - {name: decode, spec: {roleName: decode, replicas: 2, minAvailable: 1, podSpec: *pod}}
      - {name: prefill, spec: {roleName: prefill, replicas: 2, minAvailable: 1, podSpec: *pod}}
---
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: serve}
spec:
  template:
    cliques:
      - {name: decode, spec: {roleName: decode, replicas: 4, minAvailable: 1, podSpec: &pod {containers: [{name: main, image: "serve:1"}]}}}
      - {name: prefill, spec: {roleName: prefill, replicas: 4, minAvailable: 2, podSpec: *pod}}  # expect: field-immutable
      - {name: router, spec: {roleName: router, replicas: 2, podSpec: *pod}}  # expect: field-immutable (warning)
    podCliqueScalingGroups: [{name: workers, cliqueNames: [decode]}]  # expect: members-immutable
