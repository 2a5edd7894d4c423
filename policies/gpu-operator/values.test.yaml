# case: sound values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: gpu-operator}
spec:
  chart: {spec: {chart: gpu-operator}}
  values:
    nfd: {enabled: true}
    mig: {strategy: "${MIG_STRATEGY}"}
    cdi: {nriPluginEnabled: true}
    driver: {version: "580.10", kernelModuleType: open, env: [{name: DEBUG, value: "true"}]}
---
# case: faulty ones
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: gpu-operator}
spec:
  chart: {spec: {chart: gpu-operator}}
  values:
    mig: {strategy: mixd}  # expect: value-choice
    migmanager: {enabled: true}  # expect: value-misspelt
    gpuCluster: {deployCR: true}  # expect: value-conflict, value-conflict
    cdi: {enabled: false, nriPluginEnabled: true}  # expect: value-conflict
    toolkit: {env: {DEBUG: "true"}}  # expect: value-variables
    devicePlugin: {config: {create: true}}  # expect: value-conflict, value-conflict
    driver:
      enable: true  # expect: value-misspelt
      version: 580.10  # expect: value-version-number
      env: [{name: DEBUG, value: true}]  # expect: value-variables
      upgradePolicy: {podDeletion: {force: true}}  # expect: value-misspelt
---
# case: another chart
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  chart: {spec: {chart: web}}
  values:
    mig: {strategy: mixd}
---
# case: a chart behind an OCIRepository
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: nvidia}
spec: {url: "oci://registry.example.com/charts/gpu-operator"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: gpus}
spec:
  chartRef: {kind: OCIRepository, name: nvidia}
  valuesFrom: [{kind: ConfigMap, name: more}]
  values:
    mig: {strategy: mixd}  # expect: value-choice
    gpuCluster: {deployCR: true}
---
# case: Argo CD
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: gpus}
spec:
  sources:
    - chart: gpu-operator
      helm:
        valuesObject: {mig: {strategy: mixd}}  # expect: value-choice
    - chart: gpu-operator
      helm:
        values: |
          mig:
            strategy: mixd  # expect: value-choice
---
# case: a file in the chart's folder
# file: gpu-operator/values.yaml
mig: {strategy: mixd}  # expect: value-choice
---
# case: the values of a dependency
# file: platform/gpu-operator/values.yaml
gpu-operator:
  mig: {strategy: mixd}  # expect: value-choice
---
# case: types
# file: nvidia-gpu-operator/prod.values.yaml
driver:
  enabled: disabled  # expect: value-type
  imagePullSecrets: [{name: registry}]  # expect: value-type
  upgradePolicy:
    maxParallelUpgrades: "2"
    drain: {timeoutSeconds: 5m}  # expect: value-type
toolkit: {enabled: "true", imagePullSecrets: [registry]}
daemonsets:
  tolerations: {key: gpu, operator: Exists}  # expect: value-type
---
# case: an Application's parameters
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: gpus}
spec:
  source:
    chart: gpu-operator
    helm:
      parameters:
        - {name: driver.kernelModuleType, value: open}
        - {name: mig.strategy, value: mixd}  # expect: value-choice
---
# case: values in a ConfigMap
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: gpus}
spec:
  chart: {spec: {chart: gpu-operator}}
  valuesFrom: [{kind: ConfigMap, name: gpus}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: gpus}
data:
  values.yaml: "mig: {strategy: mixd}"  # expect: value-choice
  unused.yaml: "mig: {strategy: mixd}"
