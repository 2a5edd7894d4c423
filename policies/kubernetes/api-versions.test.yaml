# case: a removed version whose fields changed
apiVersion: extensions/v1beta1  # expect: removed-api "removed in Kubernetes 1.22; use networking.k8s.io/v1"
kind: Ingress
metadata: {name: web}
---
# case: a removed version whose fields stayed
apiVersion: batch/v1beta1  # expect: removed-api "use batch/v1"
kind: CronJob
metadata: {name: report}
---
# case: a removed kind
apiVersion: policy/v1beta1  # expect: removed-api
kind: PodSecurityPolicy
metadata: {name: restricted}
---
# case: the last release that serves it
# component: kubernetes=1.24.17
apiVersion: batch/v1beta1  # expect: deprecated-api
kind: CronJob
metadata: {name: report}
---
# case: the first that does not, as a provider spells it
# component: kubernetes=v1.25.0-gke.100
apiVersion: batch/v1beta1  # expect: removed-api
kind: CronJob
metadata: {name: report}
---
# case: a stable version that the target lacks
# component: kubernetes=1.20.0
apiVersion: policy/v1  # expect: api-not-yet-served "came with Kubernetes 1.21"
kind: PodDisruptionBudget
metadata: {name: web}
---
# case: the first release that has it
# component: kubernetes=1.21.0
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
---
# case: the older of two stable versions
# component: kubernetes=1.21.0
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
---
# case: a beta version that the target lacks
# component: kubernetes=1.31.0
apiVersion: resource.k8s.io/v1beta1  # expect: api-not-yet-served
kind: DeviceClass
metadata: {name: gpu}
---
# case: a beta version beside a stable one
apiVersion: resource.k8s.io/v1beta1  # expect: api-off-by-default (error)
kind: DeviceClass
metadata: {name: gpu}
---
# case: one with the stable one's fields
apiVersion: resource.k8s.io/v1beta2  # expect: api-off-by-default (error)
kind: DeviceClass
metadata: {name: gpu}
---
# case: a beta version before there is a stable one
# component: kubernetes=1.33.0
apiVersion: resource.k8s.io/v1beta1  # expect: api-off-by-default (warning)
kind: DeviceClass
metadata: {name: gpu}
---
# case: a kind in the wrong group
apiVersion: v1  # expect: unknown-api-version "did you mean apps/v1?"
kind: Deployment
metadata: {name: web}
---
# case: the version of the operator's object above it
apiVersion: ray.io/v1  # expect: unknown-api-version "did you mean v1?"
kind: Service
metadata: {name: web}
---
# case: an operator that has a kind of that name
apiVersion: apps.kruise.io/v1beta1
kind: StatefulSet
metadata: {name: web}
---
# case: a group that no CRD can have
apiVersion: app/v1  # expect: unknown-api-version (error)
kind: Deployment
metadata: {name: web}
---
# case: a group without its version
apiVersion: networking.k8s.io  # expect: unknown-api-version (error)
kind: Ingress
metadata: {name: web}
---
# case: a misspelt group that a CRD could have
apiVersion: networking.k8.io/v1  # expect: unknown-api-version (warning)
kind: Ingress
metadata: {name: web}
---
# case: a version that no CRD could have
apiVersion: networking.k8s.iov/1  # expect: unknown-api-version (error)
kind: Ingress
metadata: {name: web}
---
# case: another group's kind of the same name
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: web}
---
# case: a misspelt kind
apiVersion: apps/v1
kind: Deploymnet  # expect: unknown-kind "did you mean Deployment?"
metadata: {name: web}
---
# case: a kind in lower case
apiVersion: v1
kind: configmap  # expect: unknown-kind "did you mean ConfigMap?"
metadata: {name: web}
---
# case: a kind that a newer target may have
# component: kubernetes=1.40.0
apiVersion: scheduling.k8s.io/v1
kind: Workload  # expect: unknown-kind (warning)
metadata: {name: web}
---
# case: a kubeconfig is no manifest
apiVersion: v1
kind: Config
clusters: []
---
# case: a custom group under k8s.io
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: web}
---
# case: a misspelt group under k8s.io
apiVersion: netwroking.k8s.io/v1  # expect: unknown-api-version (error)
kind: Ingress
metadata: {name: web}
---
# case: misspelt custom resources
# given
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgetsets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: widgetsets, kind: WidgetSet}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
apiVersion: example.com/v1
kind: Widgetset  # expect: misspelt-custom-kind (error) "did you mean WidgetSet?"
metadata: {name: a}
---
apiVersion: example.com/v1
kind: Widget Set  # expect: misspelt-custom-kind (error)
metadata: {name: a}
---
apiVersion: example.com/v1
kind: WidgteSet  # expect: misspelt-custom-kind (warning) "did you mean WidgetSet?"
metadata: {name: a}
---
apiVersion: Example.com/v1  # expect: misspelt-custom-kind (error) "did you mean example.com/v1?"
kind: WidgetSet
metadata: {name: a}
---
apiVersion: exmaple.com/v1  # expect: misspelt-custom-kind (warning)
kind: WidgetSet
metadata: {name: a}
---
apiVersion: example.com/v1
kind: Gadget
metadata: {name: another-kind-of-the-group}
---
apiVersion: tools.example.org/v2
kind: WidgetSet
metadata: {name: a-namesake}
---
# case: an operator's kind has a group
apiVersion: ray  # expect: misspelt-custom-kind (error)
kind: RayCluster
metadata: {name: ray}
---
# case: deprecated, and still served
# component: kubernetes=1.34
apiVersion: v1  # expect: deprecated-api (note)
kind: Endpoints
metadata: {name: db}
---
# case: not yet deprecated
# component: kubernetes=1.32
apiVersion: v1
kind: Endpoints
metadata: {name: db}
---
# case: a kind of a later minor, with no version stated
apiVersion: admissionregistration.k8s.io/v1  # expect: api-not-yet-served (warning) "1.36"
kind: MutatingAdmissionPolicyBinding
metadata: {name: sidecar}
spec: {policyName: sidecar}
---
# case: a prerelease of a later minor
# component: kubernetes=1.37
apiVersion: scheduling.k8s.io/v1beta1  # expect: api-off-by-default (warning)
kind: PodGroup
metadata: {name: gang}
---
# case: a beta version of DRA has a schema
# component: kubernetes=1.32
apiVersion: resource.k8s.io/v1beta1  # expect: api-off-by-default (warning)
kind: DeviceClass
metadata: {name: gpu}
spec:
  selector: []  # expect: unknown-field (error)
