# case: the project's name
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: platform, namespace: argocd}
spec: {}
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: team-1, namespace: argocd}
spec: {}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: misspelt, namespace: shop}
spec:
  project: platfrom  # expect: dangling-project (warning) "platform"
  destination: {name: in-cluster}
  source: {repoURL: "https://git.example.com/a", path: .}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: sibling}
spec: {project: team-2, destination: {name: in-cluster}, source: {repoURL: "https://git.example.com/a", path: .}}
---
# case: destinations
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec:
  sourceRepos: ["*"]
  destinations:
    - {server: "https://*.example.com", namespace: shop-*}
    - {name: edge, namespace: cache}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: allowed}
spec:
  project: shop
  destination: {server: "https://prod.example.com/", namespace: shop-web}
  source: {repoURL: "https://git.example.com/a", path: .}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: the-name-may-be-that-server}
spec:
  project: shop
  destination: {name: prod, namespace: shop-web}
  source: {repoURL: "https://git.example.com/a", path: .}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: other-cluster}
spec:
  project: shop
  destination: {name: prod, namespace: cache}  # expect: destination-not-allowed (warning)
  source: {repoURL: "https://git.example.com/a", path: .}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: other-namespace}
spec:
  project: shop
  destination: {name: edge, namespace: storage}  # expect: destination-not-allowed "storage"
  source: {repoURL: "https://git.example.com/a", path: .}
---
# case: denied destinations
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec:
  sourceRepos: ["*"]
  destinations:
    - {server: "*", namespace: "*"}
    - {server: "*", namespace: "!kube-*"}
    - {server: "!https://vault.example.com", namespace: "*"}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: allowed}
spec:
  project: shop
  destination: {name: vault, namespace: shop}
  source: {repoURL: "https://git.example.com/a", path: .}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: denied-namespace}
spec:
  project: shop
  destination: {name: prod, namespace: kube-system}  # expect: destination-not-allowed
  source: {repoURL: "https://git.example.com/a", path: .}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: denied-server}
spec:
  project: shop
  destination: {server: "https://vault.example.com", namespace: shop}  # expect: destination-not-allowed
  source: {repoURL: "https://git.example.com/a", path: .}
---
# case: repositories
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec:
  destinations: [{server: "*", namespace: "*"}]
  sourceRepos: ["https://git.example.com/shop/*", "git@git.example.com:ops/deploy.git", "https://charts.example.com/**"]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  project: shop
  destination: {name: in-cluster}
  sources:
    - {repoURL: "https://git.example.com/Shop/web.git", path: .}
    - {repoURL: "ssh://git@git.example.com/ops/deploy", path: .}
    - {repoURL: "https://charts.example.com/a/b", path: .}
    - {repoURL: "https://git.example.com/shop/team/web", path: .}  # expect: repository-not-allowed (warning)
---
# case: a denied repository, in a template
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec:
  destinations: [{server: "*", namespace: "{shop,cache}"}]
  sourceRepos: ["*", "!https://git.example.com/sandbox/*"]
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: web}
spec:
  generators: [{clusters: {}}]
  template:
    metadata: {name: "{{name}}"}
    spec:
      project: shop
      destination: {name: in-cluster, namespace: shop}
      sources:
        - {repoURL: "{{url}}", path: .}
        - {repoURL: "https://git.example.com/sandbox/web", path: .}  # expect: repository-not-allowed
---
# case: a scoped repository allows more than the project says
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec: {}
---
apiVersion: v1
kind: Secret
metadata: {name: web, labels: {argocd.argoproj.io/secret-type: repository}}
stringData: {project: shop, url: "https://git.example.com/a"}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec: {project: shop, destination: {name: in-cluster}, source: {repoURL: "https://git.example.com/a", path: .}}
---
# case: so may a global project
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec: {}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm}
data: {globalProjects: "[{projectName: common, labelSelector: {}}]"}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec: {project: shop, destination: {name: in-cluster}, source: {repoURL: "https://git.example.com/a", path: .}}
---
# case: a change removes a project
# old
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop, namespace: argocd}
spec: {}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: shop  # expect: removed-project
  source: {repoURL: "https://git.example.com/web", path: deploy}
  destination: {name: in-cluster}
