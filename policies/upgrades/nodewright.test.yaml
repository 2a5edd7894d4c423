# case: a Skyhook that is rolling out
apiVersion: skyhook.nvidia.com/v1alpha1  # expect: rename (warning) "v1alpha1 NodeWright"
kind: Skyhook
metadata: {name: tuning}
spec:
  packages:
    tagged:
      image: example.com/tuning:1.0.0  # expect: package-image-tag
      version: 1.0.0
    with-port:
      image: example.com:5000/tuning
      version: 1.0.0
status:
  status: in_progress  # expect: rollout-in-progress (error) "in_progress"
---
# case: a paused Skyhook only needs renaming
apiVersion: skyhook.nvidia.com/v1alpha1  # expect: rename
kind: Skyhook
metadata: {name: tuning}
status: {status: paused}
---
apiVersion: skyhook.nvidia.com/v1alpha1  # expect: rename "v1alpha1 DeploymentPolicy"
kind: DeploymentPolicy
metadata: {name: slow}
---
# case: already renamed
apiVersion: nodewright.nvidia.com/v1alpha1
kind: NodeWright
metadata: {name: tuning}
status: {status: in_progress}
---
# case: taint keys
apiVersion: apps/v1
kind: Deployment
metadata: {name: nodewright-controller-manager}
spec:
  template:
    spec:
      containers:
        - name: prefixed
          env:
            - name: RUNTIME_REQUIRED_TAINT
              value: example.com/tuning=pending:NoSchedule  # expect: taint-key "example.com/tuning"
        - name: too-long
          env:
            - name: RUNTIME_REQUIRED_TAINT
              value: aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffff:NoSchedule  # expect: taint-key
        - name: longest
          env:
            - {name: RUNTIME_REQUIRED_TAINT, value: "aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeefff=x:NoSchedule"}
            - {name: OTHER, value: a/b}
---
# case: the taint in the chart's values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: nodewright}
spec:
  chart: {spec: {chart: nodewright}}
  values:
    controllerManager:
      manager:
        env:
          runtimeRequiredTaint: example.com/tuning=required:NoSchedule  # expect: taint-key
