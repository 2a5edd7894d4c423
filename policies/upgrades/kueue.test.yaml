# case: versions that are no longer served
apiVersion: kueue.x-k8s.io/v1alpha1  # expect: cohort-version
kind: Cohort
metadata: {name: old}
---
apiVersion: kueue.x-k8s.io/v1alpha1  # expect: topology-version
kind: Topology
metadata: {name: old}
---
apiVersion: kueue.x-k8s.io/v1beta1  # expect: beta-version
kind: ResourceFlavor
metadata: {name: old}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: current}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: current}
---
# case: gates in the chart's values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: queues}
spec:
  chart: {spec: {chart: kueue}}
  values:
    controllerManager:
      featureGates:
        - {name: MultiplePreemptions, enabled: true}  # expect: gate-removed-in-0-13
        - {name: QueueVisibility, enabled: false}  # expect: gate-removed-in-0-14
        - {name: ProvisioningACC, enabled: true}  # expect: gate-removed-in-0-15
        - {name: ConfigurableResourceTransformations, enabled: true}  # expect: gate-removed-in-0-16
        - {name: PartialAdmission, enabled: true}
    managerConfig:
      controllerManagerConfigYaml: |
        featureGates:
          TASProfileLeastFreeCapacity: true  # expect: gate-removed-in-0-17
---
# case: gates in the controller's config
apiVersion: v1
kind: ConfigMap
metadata: {name: kueue-manager-config}
data:
  controller_manager_config.yaml: |
    apiVersion: config.kueue.x-k8s.io/v1beta2
    kind: Configuration
    featureGates:
      LendingLimit: true  # expect: gate-removed-in-0-19 "LendingLimit"
      PartialAdmission: true
---
# case: another controller's gates
apiVersion: v1
kind: ConfigMap
metadata: {name: other-manager-config}
data:
  config.yaml: "featureGates: {DynamicResourceAllocation: true}"
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: other}
spec:
  chart: {spec: {chart: other}}
  values: {controllerManager: {featureGates: [{name: DynamicResourceAllocation, enabled: true}]}}
