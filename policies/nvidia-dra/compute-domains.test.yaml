# case: a domain and its pods
apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata: {name: train}
spec:
  channel: {resourceClaimTemplate: {name: train-channel}}
---
apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata: {name: serve}
spec:
  channel:
    allocationMode: Multi  # expect: field-value
    resourceClaimTemplate: {name: Serve_Link}  # expect: channel-template
---
apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  resourceClaims:
    - {name: a, resourceClaimTemplateName: train-channel}
    - {name: b, resourceClaimTemplateName: train-chanel}  # expect: misspelt-channel
    - {name: c, resourceClaimTemplateName: gpus}
---
# case: an update, in a release that requires numNodes
# component: dra-driver-nvidia-gpu=25.8.1
# old
apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata: {name: train}
spec: {numNodes: 2, channel: {resourceClaimTemplate: {name: train-channel}}}
---
apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata: {name: train}
spec: {numNodes: 4, channel: {resourceClaimTemplate: {name: train-channel}}}  # expect: domain-immutable
---
# old
apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata: {name: serve}
spec: {numNodes: 0, channel: {allocationMode: Single, resourceClaimTemplate: {name: serve-channel}}}
---
apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata: {name: serve}
spec: {channel: {resourceClaimTemplate: {name: serve-channel}}}  # expect: domain-nodes
