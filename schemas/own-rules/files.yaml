# What can be wrong with a file before any rule sees it.

yaml/syntax:
  description: kubectl can read the file.
  bad: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {greeting: "hello}
  good: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {greeting: "hello"}

yaml/duplicate-key:
  description: No key is written twice, since kubectl silently keeps the last.
  severity: warning
  bad: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: fast, mode: slow}
  good: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: fast, fallback: slow}

yaml/ignored-text:
  description: No text stands after a document's end, where kubectl drops it.
  severity: warning
  bad: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    ...
    data: {mode: fast}
  good: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: fast}

yaml/not-an-object:
  description: Every document is an object, with an apiVersion and a kind.
  bad: |
    kind: ConfigMap
    metadata: {name: settings}
  good: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}

yaml/no-objects:
  description: A file that is named holds an object, and a run checks something.
  bad: |
    # Nothing yet.
  good: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}

yaml/old-syntax:
  description: The old state of an object can be read, so that update rules run.
  severity: warning
  bad: |
    # as stored
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: "slow}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: fast}
  good: |
    # as stored
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: "slow"}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: fast}

target/missing-file:
  description: Every file and folder that a kustomization or an Application lists exists.
  bad: |
    # in a file named kustomization.yaml
    resources: [missing.yaml]
  good: |
    # in a file named kustomization.yaml
    configMapGenerator: [{name: settings, literals: [mode=fast]}]

target/missing-path:
  description: The path that Flux or Argo CD is to deploy from this repository exists.
  bad: |
    # In a Flux Kustomization, where the folder is apps/prod:
    spec: {path: ./apps/prd}
  good: |
    # In a Flux Kustomization, where the folder is apps/prod:
    spec: {path: ./apps/prod}

target/unused-patch:
  description: Every patch matches an object, and no entry of `images` just misses an image.
  severity: warning
  bad: |
    # In an overlay whose only Deployment is web:
    patches: [{path: replicas.yaml, target: {kind: Deployment, name: wbe}}]
  good: |
    # In an overlay whose only Deployment is web:
    patches: [{path: replicas.yaml, target: {kind: Deployment, name: web}}]

target/repeated-object:
  description: No target holds one object twice. It is an error where the deployer refuses that.
  severity: warning
  bad: |
    # In one file, one chart, or one folder that a deployer applies:
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
  good: |
    # In one file, one chart, or one folder that a deployer applies:
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: web-scripts}}

target/unset-variable:
  description: Every variable that Flux substitutes has a value or a default.
  severity: warning
  bad: |
    # Under a Kustomization whose postBuild sets only DOMAIN:
    host: app.${DOMIAN}
  good: |
    # Under a Kustomization whose postBuild sets only DOMAIN:
    host: app.${DOMAIN}

target/invalid-variable:
  description: Flux can read the name of each variable, and each use of one.
  bad: |
    # In a Flux Kustomization:
    postBuild: {substitute: {cluster-name: east}}
  good: |
    # In a Flux Kustomization:
    postBuild: {substitute: {CLUSTER_NAME: east}}

target/not-deployed:
  description: A new manifest among kustomize's files is listed in a kustomization.
  severity: warning
  bad: |
    # With --base or in the hook, in the kustomization beside a new service.yaml:
    resources: [deployment.yaml]
  good: |
    # With --base or in the hook, in the kustomization beside a new service.yaml:
    resources: [deployment.yaml, service.yaml]

target/release-too-large:
  description: A chart fits into the Secret in which Helm keeps its release.
  severity: warning
  bad: |
    # A chart's folder holds a backup of 2 MB.
  good: |
    # The chart's .helmignore lists that backup.

render/failed:
  description: Helm or kustomize can build the chart or overlay.
  bad: |
    # in a file named kustomization.yaml
    configMapGenerator: [{name: settings, behavior: merge}]
  good: |
    # in a file named kustomization.yaml
    configMapGenerator: [{name: settings, literals: [mode=fast]}]

render/old-failed:
  description: The base can be rendered too, so that update rules run.
  severity: warning
  bad: |
    # With --base, at the base commit:
    resources: [missing.yaml]
  good: |
    # With --base, at the base commit:
    resources: [deployment.yaml]

ignore/invalid:
  description: An ignore names its rules, and any date is one.
  severity: warning
  bad: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    note: old  # policycheck: ignore
  good: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    note: old  # policycheck: ignore kubernetes/unknown-field -- a tool reads it

ignore/expired:
  description: No ignore has passed its date.
  severity: warning
  bad: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    note: old  # policycheck: ignore kubernetes/unknown-field until 2020-01-31
  good: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    note: old  # policycheck: ignore kubernetes/unknown-field until 2999-01-31

ignore/unused:
  description: Every ignore suppresses a violation.
  severity: warning
  bad: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {}  # policycheck: ignore kubernetes/unknown-field
  good: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {}

config/invalid:
  description: The config has only known keys, and names only what exists.
  bad: |
    # in a file named .policycheck.yaml
    failsOn: warning
  good: |
    # in a file named .policycheck.yaml
    failOn: warning

limit/unfinished:
  description: Every object is checked to the end, within the limits on work and violations.
  bad: |
    # One object with so many faults, or so much for the rules to compare, that the check gives up.
    data: {"bad key 1": a, "bad key 2": b, ... many thousands more}
  good: |
    # Mend the faults that are reported, or split the object, and check again.
    data: {key-1: a, key-2: b}
