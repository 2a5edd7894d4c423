# case: faults that the schemas find
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  project: default
  destination: {name: in-cluster}
  source:
    repoURL: https://git.example.com/deploy.git
    path: web
    targetRevison: main  # expect: unknown-field (warning)
  syncPolicy:
    automated: {prune: "true"}  # expect: field-type
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec:
  clusterResourceWhitelist: [{kind: Namespace}]  # expect: required-field
---
# case: templates wherever a string stands
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: web}
spec:
  goTemplate: true
  generators: [{clusters: {selector: {matchLabels: {stage: prod}}}}]
  template:
    metadata: {name: "{{ .name }}", labels: {"{{ .key }}": "{{ .value }}"}}
    spec:
      project: "{{ .project }}"
      destination: {server: "{{ .server }}", name: "{{ .name }}"}
      sources:
        - {repoURL: "{{ .url }}", ref: "{{ .ref }}"}
        - {repoURL: "{{ .url }}", chart: "{{ .chart }}", helm: {valueFiles: [$values/a.yaml]}}
      syncPolicy:
        syncOptions: ["CreateNamespace={{ .create }}"]
        retry: {backoff: {duration: "{{ .wait }}"}}
---
# case: kinds and versions
apiVersion: argoproj.io/v1alpha1
kind: Aplication  # expect: unknown-kind
metadata: {name: a}
---
apiVersion: argoproj.io/v1  # expect: unknown-version (warning)
kind: Application
metadata: {name: b}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: c}
