# case: a sound kustomization
# file: kustomization.yaml
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [web.yaml]
images: [{name: web, newTag: "1.2"}]
patches:
  - {path: size.yaml, target: {kind: Deployment}, options: {allowNameChange: true}}
helmCharts:
  - {name: web, valuesInline: {anything: [1]}}
---
# case: keys in another letter case
# file: kustomization.yaml
Resources: [web.yaml]
nameprefix: dev-
helmCharts: [{name: web, includeCrds: true}]
---
# case: keys without a value
# file: kustomization.yaml
resources: [web.yaml]
patches:
namespace:
commonLabels: {team: }
images: [{name: web, newTag: }]
---
# case: unknown keys
# file: kustomization.yaml
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resource: [web.yaml]  # expect: field "resource"
patches:
  - path: size.yaml
    target:
      apiVersion: apps/v1  # expect: field
configMapGenerator:
  - name: settings
    type: Opaque  # expect: field
---
# case: wrong types
# file: kustomization.yaml
resources: web.yaml  # expect: field
images:
  - name: web
    newTag: 1.2  # expect: field "must be text"
patches:
  - size.yaml  # expect: field
replicas:
  - {name: web, count: "2"}  # expect: field
