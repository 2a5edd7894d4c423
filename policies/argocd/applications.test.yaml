# case: a sound application
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  project: default
  destination: {server: "https://kubernetes.default.svc"}
  sources:
    - {repoURL: "https://git.example.com/deploy.git", ref: values}
    - {repoURL: "https://git.example.com/common.git", ref: common}
    - repoURL: https://charts.example.com
      chart: web
      targetRevision: 1.2.3
      directory: {recurse: false}
      helm: {valueFiles: [$values/web.yaml, $ARGOCD_APP_NAME.yaml]}
  syncPolicy:
    syncOptions: [CreateNamespace=true, SomethingNew=true]
    retry: {backoff: {duration: "5", maxDuration: 3m}}
---
# case: nothing to deploy, and nowhere
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:  # expect: no-source
  project: default
  destination: {namespace: shop}  # expect: destination-cluster "neither"
  syncPolicy:
    syncOptions: [CreateNamespace=True]  # expect: misspelt-sync-option (warning)
    retry: {backoff: {maxDuration: 30 minutes}}  # expect: retry-duration
---
# case: faulty sources
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  project: default
  destination: {server: "https://kubernetes.default.svc", name: in-cluster}  # expect: destination-cluster "both"
  source: {repoURL: "https://git.example.com/old.git"}  # expect: ignored-source (warning)
  sources:
    - {repoURL: "https://git.example.com/a.git"}  # expect: source-content
    - {repoURL: "https://git.example.com/b.git", ref: $values}  # expect: ref-name
    - {repoURL: "https://git.example.com/c.git", ref: common}
    - {repoURL: "https://git.example.com/d.git", ref: common}  # expect: repeated-ref
    - {repoURL: "https://charts.example.com", chart: web}  # expect: chart-version
    - repoURL: https://git.example.com/e.git
      path: web
      directory: {recurse: true}
      helm:  # expect: source-tool
        valueFiles: [$comon/web.yaml]  # expect: unknown-ref
---
# case: a template is held to the same, unless a patch completes it
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: plain}
spec:
  generators: [{clusters: {}}]
  template:
    metadata: {name: "{{name}}"}
    spec:
      project: default
      destination: {server: "{{server}}"}
      source: {repoURL: "https://git.example.com/deploy.git"}  # expect: source-content
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: patched}
spec:
  generators: [{clusters: {}}]
  goTemplate: true
  templatePatch: "spec: {source: {path: web}}"
  template:
    metadata: {name: "{{ .name }}"}
    spec:
      project: default
      destination: {}
      source: {repoURL: "https://git.example.com/deploy.git"}
---
# case: a kustomization among plain files
# deployer: argocd
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization  # expect: kustomization-applied
resources: [web.yaml]
---
# case: a kustomization that nothing applies
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [web.yaml]
