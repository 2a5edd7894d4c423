# case: an export, applied server-side
# apply: server
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  uid: 0f1b2c3d-1111-2222-3333-444455556666  # expect: server-written-field (warning)
  managedFields: [{manager: kubectl, operation: Update}]  # expect: server-written-field (error)
---
# case: the same, applied client-side
# apply: client
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  uid: 0f1b2c3d-1111-2222-3333-444455556666
  managedFields: [{manager: kubectl, operation: Update}]
---
# case: a Job is replaced
# apply: replace
# old
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
# expect: job-replaced, job-template-immutable
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}}
---
# case: a Job is patched
# old
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}}
---
# case: replicas in a chart
# deployer: helm
# old
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2  # expect: replicas-beside-autoscaler
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
# old
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
---
# case: a chart's CRD changes
# deployer: helm
# file: chart/crds/widgets.yaml
# old
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: one}}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}  # expect: crd-not-upgraded
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: two}}}]
---
# case: a chart's CRD stays
# deployer: helm
# file: chart/crds/widgets.yaml
# old
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: one}}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: one}}}]
---
# case: the file is older than the stored object
# old
apiVersion: v1
kind: ConfigMap
metadata: {name: a, resourceVersion: "120"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a, resourceVersion: "99"}  # expect: stale-identity (error)
---
# case: a newer export
# old
apiVersion: v1
kind: ConfigMap
metadata: {name: a, resourceVersion: "99"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a, resourceVersion: "120"}
---
# case: a manifest gains a resourceVersion
# old
apiVersion: v1
kind: ConfigMap
metadata: {name: a}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a, resourceVersion: "120"}  # expect: stale-identity (warning)
---
# case: a manifest has a uid
# old
apiVersion: v1
kind: ConfigMap
metadata: {name: a, uid: 0f1b}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a, uid: 0f1b}  # expect: stale-identity (warning)
---
# case: a manifest updates an export
# old
apiVersion: v1
kind: ConfigMap
metadata: {name: a, uid: 0f1b, resourceVersion: "99"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a}
