# case: JobSets under 0.15
# component: kai-scheduler=0.15.2
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: unsized}
spec:
  replicatedJobs:
    - name: kai
      template: {spec: {template: {spec: {schedulerName: kai-scheduler}}}}  # expect: jobset-gang
    - name: other
      template: {spec: {template: {spec: {schedulerName: default-scheduler}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: sized, annotations: {kai.scheduler/batch-min-member: "8"}}
spec:
  replicatedJobs:
    - name: kai
      template: {spec: {template: {spec: {schedulerName: kai-scheduler}}}}
---
# case: values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kai}
spec:
  chart: {spec: {chart: kai-scheduler}}
  values:
    admission:
      gpuPodRuntimeClassName: nvidia  # expect: runtime-class-value
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: other}
spec:
  chart: {spec: {chart: other}}
  values: {admission: {gpuPodRuntimeClassName: nvidia}}
