# case: sound generators
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: web}
spec:
  generators:
    - matrix: {generators: [{clusters: {}}, {list: {elements: [{size: "2", values: {stage: dev}}]}}]}
    - merge: {mergeKeys: [server], generators: [{clusters: {}}, {list: {elements: []}}]}
  template:
    metadata: {name: "{{name}}"}
    spec:
      project: default
      destination: {server: "{{server}}"}
      source: {repoURL: "https://git.example.com/deploy.git", path: web}
---
# case: faulty generators
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: web}
spec:
  generators:
    - matrix:
        generators: [{clusters: {}}]  # expect: matrix-size
    - merge:
        mergeKeys: []  # expect: merge-inputs
        generators: [{clusters: {}}]  # expect: merge-inputs
    - list:
        elements:
          - size: 2  # expect: list-element-text
            values:
              live: true  # expect: list-element-text
  template:
    metadata: {name: "{{name}}"}
    spec:
      project: default
      destination: {server: "{{server}}"}
      source: {repoURL: "https://git.example.com/deploy.git", path: web}
---
# case: Go templates take any value
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: web}
spec:
  goTemplate: true
  generators: [{list: {elements: [{size: 2}]}}]
  template:
    metadata: {name: web}
    spec:
      project: default
      destination: {name: in-cluster}
      source: {repoURL: "https://git.example.com/deploy.git", path: web}
