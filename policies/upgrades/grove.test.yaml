apiVersion: grove.io/v1alpha1
kind: ClusterTopology  # expect: topology-kind
metadata: {name: old}
---
apiVersion: grove.io/v1alpha1
kind: ClusterTopologyBinding
metadata: {name: current}
