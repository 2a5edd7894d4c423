# case: on in a release's values
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kuberay-operator}
spec:
  chart: {spec: {chart: kuberay-operator}}
  values:
    featureGates: [{name: RayClusterMTLS, enabled: true}]
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: another gate is on
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kuberay-operator}
spec:
  chart: {spec: {chart: kuberay-operator}}
  values:
    featureGates: [{name: RayCronJob, enabled: true}]
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}  # expect: gate-tls
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: on in the text of an Application's values
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: ray}
spec:
  source:
    path: helm-chart/kuberay-operator
    helm: {values: "featureGates: [{name: RayClusterMTLS, enabled: true}]"}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: on in the operator's arguments
apiVersion: apps/v1
kind: Deployment
metadata: {name: kuberay-operator}
spec:
  template:
    spec:
      containers:
        - {name: kuberay-operator, args: ["--feature-gates=RayCronJob=false,RayClusterMTLS=true"]}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: a param wins
# param: RayClusterMTLS=false
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kuberay-operator}
spec:
  chart: {spec: {chart: kuberay-operator}}
  values:
    featureGates: [{name: RayClusterMTLS, enabled: true}]
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}  # expect: gate-tls
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: on in an Application's parameters
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: ray}
spec:
  source:
    chart: kuberay-operator
    helm:
      valueFiles: [values-prod.yaml]
      parameters:
        - {name: "featureGates[0].name", value: RayClusterMTLS}
        - {name: "featureGates[0].enabled", value: "true"}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: on in a chart that depends on the operator's
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: platform}
spec:
  chart: {spec: {chart: platform}}
  values:
    kuberay-operator: {featureGates: [{name: RayClusterMTLS, enabled: true}]}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: values out of sight
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kuberay-operator}
spec:
  chart: {spec: {chart: kuberay-operator}}
  valuesFrom: [{kind: Secret, name: values}]
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}  # expect: gate-unseen (warning)
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
---
# case: the release's own list replaces any that is out of sight
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: kuberay-operator}
spec:
  chart: {spec: {chart: kuberay-operator}}
  valuesFrom: [{kind: Secret, name: values}]
  values: {featureGates: []}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: train}
spec:
  tlsOptions: {enabled: true}  # expect: gate-tls
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray}]}}}
