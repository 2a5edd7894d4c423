# case: a sound queue
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  cohortName: all
  fairSharing: {weight: 500m}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8, lendingLimit: 8, borrowingLimit: 16}]}
---
# case: groups
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  fairSharing: {weight: 1n}  # expect: weight-too-small
  resourceGroups:
    - coveredResources: [cpu, memory]
      flavors:
        - {name: swapped, resources: [{name: memory, nominalQuota: 1Ti}, {name: cpu, nominalQuota: 96}]}  # expect: flavor-resources
        - {name: short, resources: [{name: cpu, nominalQuota: 96}]}  # expect: flavor-resources
    - coveredResources: [cpu]  # expect: covered-resource
      flavors:
        - {name: short, resources: [{name: cpu, nominalQuota: 96}]}  # expect: flavor-repeated
        - {name: unset, resources: [{name: cpu}]}  # expect: quota-missing (warning)
        - {name: negative, resources: [{name: cpu, nominalQuota: -1}]}  # expect: quota-negative
        - {name: generous, resources: [{name: cpu, nominalQuota: 1, lendingLimit: 2}]}  # expect: lending-above-quota, limit-without-cohort
    - coveredResources: [nvidia gpu]  # expect: covered-resource
      flavors: [{name: h100, resources: [{name: nvidia gpu, nominalQuota: 8}]}]
---
# case: a Cohort may lend what its members give it
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: lab}
spec:
  parentName: all
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 0, lendingLimit: 8}]}
---
# case: 23 flavors of 23 resources
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  resourceGroups:
    - coveredResources: [a, b, c, d, e, f, g, h, i, j, k, l, m, x, o, p, q, r, s, t, u, v, w]  # expect: too-many-quotas
      flavors:
        - name: a
          resources: &all [
            {name: a, nominalQuota: 1}, {name: b, nominalQuota: 1}, {name: c, nominalQuota: 1}, {name: d, nominalQuota: 1},
            {name: e, nominalQuota: 1}, {name: f, nominalQuota: 1}, {name: g, nominalQuota: 1}, {name: h, nominalQuota: 1},
            {name: i, nominalQuota: 1}, {name: j, nominalQuota: 1}, {name: k, nominalQuota: 1}, {name: l, nominalQuota: 1},
            {name: m, nominalQuota: 1}, {name: x, nominalQuota: 1}, {name: o, nominalQuota: 1}, {name: p, nominalQuota: 1},
            {name: q, nominalQuota: 1}, {name: r, nominalQuota: 1}, {name: s, nominalQuota: 1}, {name: t, nominalQuota: 1},
            {name: u, nominalQuota: 1}, {name: v, nominalQuota: 1}, {name: w, nominalQuota: 1},
          ]
        - {name: b, resources: *all}
        - {name: c, resources: *all}
        - {name: d, resources: *all}
        - {name: e, resources: *all}
        - {name: f, resources: *all}
        - {name: g, resources: *all}
        - {name: h, resources: *all}
        - {name: i, resources: *all}
        - {name: j, resources: *all}
        - {name: k, resources: *all}
        - {name: l, resources: *all}
        - {name: m, resources: *all}
        - {name: x, resources: *all}
        - {name: o, resources: *all}
        - {name: p, resources: *all}
        - {name: q, resources: *all}
        - {name: r, resources: *all}
        - {name: s, resources: *all}
        - {name: t, resources: *all}
        - {name: u, resources: *all}
        - {name: v, resources: *all}
        - {name: w, resources: *all}
