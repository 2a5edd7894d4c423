# case: no header
# file: kustomization.yaml
resources: [web.yaml]
---
# case: half a header
# file: kustomization.yaml
kind: Component
resources: [web.yaml]
---
# case: a component in the version of a kustomization
# file: kustomization.yaml
apiVersion: kustomize.config.k8s.io/v1beta1  # expect: header "v1alpha1"
kind: Component
resources: [web.yaml]
---
# case: a misspelt kind
# file: kustomization.yml
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomisation  # expect: header
resources: [web.yaml]
---
# case: Flux's Kustomization under the same file name
# file: kustomization.yaml
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps}
spec: {interval: 10m, prune: true, sourceRef: {kind: GitRepository, name: fleet}}
---
# case: Flux's apiVersion on a kustomization
# file: kustomization.yaml
apiVersion: kustomize.toolkit.fluxcd.io/v1  # expect: header
kind: Kustomization
resources: [web.yaml]
