# case: a sound set
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: serve}
spec:
  template:
    cliqueStartupType: CliqueStartupTypeExplicit
    terminationDelay: 4h
    cliques:
      - {name: router, spec: {roleName: router, podSpec: {containers: [{name: main, image: "serve:1"}]}}}
      - name: decode
        spec:
          roleName: decode
          startsAfter: [router]
          podSpec: {schedulerName: kai-scheduler, containers: [{name: main, image: "serve:1", env: [{name: RANK}]}]}
---
# case: a faulty one
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: serve}
spec:
  template:
    cliqueStartupType: CliqueStartupTypeExplicit
    terminationDelay: 1d  # expect: termination-delay
    cliques:
      - name: router
        spec:
          roleName: router
          startsAfter: [decode, decode, prefill]  # expect: starts-after, starts-after, starts-after
          podSpec: {schedulerName: volcano, nodeName: gpu-1, containers: [{name: main, image: "serve:1"}]}  # expect: pod-placement
      - name: decode
        spec:
          roleName: router  # expect: role-repeated
          startsAfter: [router]  # expect: starts-after
          podSpec: {schedulerName: kai-scheduler, containers: [{name: main, image: "serve:1", env: [{name: 1ST}]}]}  # expect: variable-name, pod-placement
      - {name: workers-that-prefill-very-long-prompts-only, spec: {roleName: long, podSpec: {containers: [{name: main, image: "serve:1"}]}}}  # expect: name-length
