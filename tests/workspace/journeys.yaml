# Small repositories, each with a command and the right answer. The answers are model-labelled.
scenarios:
- name: fix-detaches-a-patch-by-its-target-version
  why: After the fix the patch for v2beta2 matches nothing, so prod silently falls from 50 replicas to 2.
  files:
    base/c.yaml: |
      apiVersion: autoscaling/v2beta2
      kind: HorizontalPodAutoscaler
      metadata:
        name: h
      spec:
        maxReplicas: 2
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    base/kustomization.yaml: |
      resources: [c.yaml]
    prod/kustomization.yaml: |
      resources: [../base]
      patches:
        - target: {version: v2beta2, kind: HorizontalPodAutoscaler}
          patch: |
            - {op: replace, path: /spec/maxReplicas, value: 50}
  run: policycheck . --fix >/dev/null; kustomize build prod
  exit: 0
  says:
  - 'maxReplicas: 50'
- name: fix-edits-the-patch-and-breaks-the-build
  why: Changing the apiVersion of only the patch leaves it without an object, so an overlay that built no longer does.
  files:
    base/c.yaml: |
      apiVersion: autoscaling/v2beta2
      kind: HorizontalPodAutoscaler
      metadata:
        name: h
      spec:
        maxReplicas: 2
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    base/kustomization.yaml: |
      resources: [c.yaml]
    prod/kustomization.yaml: |
      resources: [../base]
      patches:
        - path: p.yaml
    prod/p.yaml: |
      apiVersion: autoscaling/v2beta2
      kind: HorizontalPodAutoscaler
      metadata:
        name: h
      spec:
        maxReplicas: 9
  run: policycheck . --fix >/dev/null; kustomize build prod
  exit: 0
  says:
  - 'maxReplicas: 9'
- name: schema-failure-quotes-a-value-that-feeds-a-secret
  why: A line of values that feeds a Secret is masked like the Secret, also when the render fails.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/values.schema.json: '{"type":"object","properties":{"replicas":{"type":"integer"},"password":{"type":"string","pattern":"^[0-9]+$"}}}'
    chart/templates/s.yaml: |
      apiVersion: v1
      kind: Secret
      metadata:
        name: s
        namespace: flux-system
      stringData:
        pw: {{ .Values.password | quote }}
    hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./chart
            sourceRef: {kind: GitRepository, name: flux-system}
        values:
          password: hunter2hunter
  run: policycheck .
  exit: 1
  never:
  - hunter2hunter
- name: syntax-error-quotes-a-value-that-feeds-a-secret
  why: A line of values that feeds a Secret is masked, also when it does not parse.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      pw: @hunter2hunter
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/templates/s.yaml: |
      apiVersion: v1
      kind: Secret
      metadata:
        name: s
        namespace: flux-system
      stringData:
        pw: {{ .Values.pw }}
  run: policycheck .
  exit: 1
  never:
  - hunter2hunter
- name: render-prints-helmrelease-value-that-feeds-a-secret
  why: render masks the Secret but prints the same password in the HelmRelease, and such a line is masked too.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/templates/s.yaml: |
      apiVersion: v1
      kind: Secret
      metadata:
        name: s
        namespace: flux-system
      stringData:
        pw: {{ .Values.password | quote }}
    hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./chart
            sourceRef: {kind: GitRepository, name: flux-system}
        values:
          password: hunter2hunter
          replicas: -1
          policy: Alway
  run: policycheck render
  exit:
  - 0
  - 1
  never:
  - hunter2hunter
- name: render-prints-variable-that-feeds-a-secret
  why: A line of variables that feeds a Secret is masked like the Secret.
  files:
    c/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        postBuild:
          substitute:
            PW: hunter2hunter!
    apps/s.yaml: |
      apiVersion: v1
      kind: Secret
      metadata:
        name: s
        namespace: flux-system
      data:
        pw: ${PW}
  run: policycheck render
  exit:
  - 0
  - 1
  never:
  - hunter2hunter
- name: render-prints-a-secret-variable-in-upper-case
  why: The value comes from a Secret, whatever operator Flux applies to it.
  files:
    c/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        postBuild:
          substituteFrom:
            - {kind: Secret, name: vars}
    c/vars.yaml: |
      apiVersion: v1
      kind: Secret
      metadata:
        name: vars
        namespace: flux-system
      stringData:
        PW: hunter2hunter
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: ${PW}
                args: ["${PW^^}", "x${PW}"]
  run: policycheck render
  exit:
  - 0
  - 1
  never:
  - HUNTER2HUNTER
- name: flux-force-recreates
  why: With spec.force Flux recreates an object whose immutable field changes.
  base:
    c/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        targetNamespace: web
        force: true
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  files:
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: new}
        template:
          metadata:
            labels: {app: new}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  run: policycheck --base main
  exit: 0
  never:
  - selector-immutable
- name: argo-application-force-recreates
  why: Force=true,Replace=true on the Application recreates its objects.
  base:
    app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: web
        namespace: argocd
      spec:
        project: default
        destination: {server: "https://kubernetes.default.svc", namespace: web}
        source:
          repoURL: https://git.example.com/deploy.git
          path: apps
        syncPolicy:
          syncOptions: [Force=true, Replace=true]
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  files:
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: new}
        template:
          metadata:
            labels: {app: new}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  run: policycheck --base main --format line
  exit: 0
  never:
  - selector-immutable
- name: flux-variable-name-is-invalid
  why: 'flux build fails: cluster-name is no valid variable name.'
  files:
    c/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        targetNamespace: web
        postBuild:
          substitute: {cluster-name: b}
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  run: policycheck . --format line
  exit: 1
  says:
  - cluster-name
- name: flux-variable-name-from-configmap-is-invalid
  why: Flux holds the keys of substituteFrom to the same pattern as those of substitute.
  files:
    c/v.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: v
        namespace: flux-system
      data:
        cluster-name: b
    c/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        targetNamespace: web
        postBuild:
          substituteFrom: [{kind: ConfigMap, name: v}]
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  run: policycheck . --format line
  exit: 1
  says:
  - cluster-name
- name: flux-substitution-does-not-parse
  why: 'flux build fails with: missing closing brace.'
  files:
    c/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        targetNamespace: web
        postBuild:
          substitute: {A: b}
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                args: ["echo ${items[0]} ${A"]
  run: policycheck . --format line
  exit: 1
  says:
  - apps/web.yaml:16
- name: valuesfrom-is-not-yaml
  why: helm-controller cannot read these values, so the release fails.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./chart
            sourceRef: {kind: GitRepository, name: flux-system}
        valuesFrom:
          - {kind: ConfigMap, name: v}
    v.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: v
        namespace: flux-system
      data:
        values.yaml: |
          replicas: [2
          a: b
  run: policycheck . --format line
  exit: 1
  says:
  - 'v.yaml:'
- name: valuesfrom-key-is-missing
  why: The ConfigMap is here and has no values.yaml, which helm-controller refuses.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./chart
            sourceRef: {kind: GitRepository, name: flux-system}
        valuesFrom:
          - {kind: ConfigMap, name: v}
    v.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: v
        namespace: flux-system
      data:
        value.yaml: |
          replicas: 2
  run: policycheck . --format line --fail-on warning
  exit: 1
  says:
  - values.yaml
- name: valuesfrom-configmap-is-deleted
  why: The change removes a ConfigMap that the release needs, which must at least warn.
  base:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./chart
            sourceRef: {kind: GitRepository, name: flux-system}
        valuesFrom:
          - {kind: ConfigMap, name: v}
    v.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: v
        namespace: flux-system
      data:
        values.yaml: |
          replicas: 2
  files:
    v.yaml:
  run: policycheck --base main --format line --fail-on warning
  exit: 1
  says:
  - 'hr.yaml:'
- name: substitutefrom-configmap-is-deleted
  why: The change removes a ConfigMap that the Kustomization needs, which must at least warn.
  base:
    clusters/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        postBuild:
          substituteFrom:
            - {kind: ConfigMap, name: vars}
    clusters/vars.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: vars
        namespace: flux-system
      data:
        POLICY: Always
        NAME: web
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: ${NAME}
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  files:
    clusters/vars.yaml:
  run: policycheck --base main --format line --fail-on warning
  exit: 1
  says:
  - 'clusters/ks.yaml:'
- name: argo-inline-values-are-not-yaml
  why: helm cannot parse these values, so Argo CD renders nothing.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: web
        namespace: argocd
      spec:
        project: default
        destination: {server: "https://kubernetes.default.svc", namespace: web}
        source:
          repoURL: https://git.example.com/deploy.git
          path: chart
          helm:
            values: |
              replicas: [2
              a: b
  run: policycheck . --format line
  exit: 1
  says:
  - 'app.yaml:'
- name: deleted-source-is-still-used
  why: an absent source warns when this change removes it.
  base:
    c/src.yaml: |
      apiVersion: source.toolkit.fluxcd.io/v1
      kind: HelmRepository
      metadata: {name: charts, namespace: flux-system}
      spec: {interval: 1h, url: "https://charts.example.com"}
    apps/hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: web
            sourceRef: {kind: HelmRepository, name: charts}
  files:
    c/src.yaml:
  run: policycheck --base main --format line
  exit:
  - 0
  - 1
  says:
  - 'hr.yaml:'
  - charts
- name: chart-includes-an-undefined-template
  why: No value can cure a misspelt template name, so it is an error and no want of values.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/templates/c.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: {{ include "web.fulname" . }}
        namespace: flux-system
      data:
        a: b
  run: policycheck . --format line
  exit: 1
  says:
  - chart/templates/c.yaml:4
  never:
  - needs values
- name: chart-helpers-are-deleted
  why: The chart rendered before this change and no value can make it render now.
  base:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/templates/_h.tpl: |
      {{ define "n" }}c{{ end }}
    chart/templates/c.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: {{ include "n" . }}
        namespace: flux-system
      data:
        a: b
  files:
    chart/templates/_h.tpl:
  run: policycheck --base main --format line
  exit: 1
  never:
  - needs values
- name: applicationset-values-with-a-go-condition
  why: The values give replicas -1; if the template cannot be followed, that must count as not checked.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    set.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      metadata:
        name: all
        namespace: argocd
      spec:
        goTemplate: true
        generators:
          - list:
              elements:
                - {name: a, n: 2}
        template:
          metadata:
            name: '{{.name}}'
          spec:
            project: default
            destination: {server: "https://kubernetes.default.svc", namespace: web}
            source:
              repoURL: https://git.example.com/deploy.git
              path: 'chart'
              helm:
                values: |
                  {{- if .n }}
                  replicas: -1
                  {{- end }}
  run: policycheck . --format line --fail-on-unchecked
  exit: 1
- name: applicationset-function-is-no-render-error
  why: Argo CD fills in Always; the unfilled template text must not be given to helm and blamed on the chart.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    set.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      metadata:
        name: all
        namespace: argocd
      spec:
        goTemplate: true
        generators:
          - list:
              elements:
                - {name: a, p: always}
        template:
          metadata:
            name: '{{.name}}'
          spec:
            project: default
            destination: {server: "https://kubernetes.default.svc", namespace: web}
            source:
              repoURL: https://git.example.com/deploy.git
              path: 'chart'
              helm:
                valuesObject:
                  policy: "{{ .p | title }}"
  run: policycheck . --format line
  exit: 0
  never:
  - render/failed
- name: unknown-variable-fails-the-values-schema
  why: The variable comes from a Secret that only the cluster has, and a number would cure it.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    c/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        postBuild:
          substituteFrom: [{kind: Secret, name: elsewhere}]
    apps/hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./chart
            sourceRef: {kind: GitRepository, name: flux-system}
        values:
          replicas: ${REPLICAS}
    chart/values.schema.json: '{"type":"object","properties":{"replicas":{"type":"integer"}}}'
  run: policycheck . --format line
  exit: 0
  never:
  - render/failed
- name: argocd-source-file-is-ignored
  why: Argo CD applies .argocd-source.yaml, which sets replicas to -1; it must be judged or listed as not checked.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/.argocd-source.yaml: |
      helm:
        parameters:
          - {name: replicas, value: "-1"}
    app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: web
        namespace: argocd
      spec:
        project: default
        destination: {server: "https://kubernetes.default.svc", namespace: web}
        source:
          repoURL: https://git.example.com/deploy.git
          path: chart
  run: policycheck . --format line --fail-on-unchecked
  exit: 1
- name: flux-disable-schema-validation
  why: Flux skips values.schema.json when told to.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/values.schema.json: '{"type":"object","properties":{"replicas":{"type":"string"}}}'
    hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./chart
            sourceRef: {kind: GitRepository, name: flux-system}
        install: {disableSchemaValidation: true}
        upgrade: {disableSchemaValidation: true}
  run: policycheck . --format line
  exit: 0
- name: argo-skip-schema-validation
  why: Argo CD passes --skip-schema-validation to helm.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/values.schema.json: '{"type":"object","properties":{"replicas":{"type":"string"}}}'
    app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: web
        namespace: argocd
      spec:
        project: default
        destination: {server: "https://kubernetes.default.svc", namespace: web}
        source:
          repoURL: https://git.example.com/deploy.git
          path: chart
          helm:
            skipSchemaValidation: true
  run: policycheck . --format line
  exit: 0
- name: argo-ignore-missing-components
  why: Argo CD leaves out a missing component when told to.
  files:
    base/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
    base/kustomization.yaml: |
      resources:
        - web.yaml
    prod/kustomization.yaml: |
      resources:
        - ../base
    app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: web
        namespace: argocd
      spec:
        project: default
        destination: {server: "https://kubernetes.default.svc", namespace: web}
        source:
          repoURL: https://git.example.com/deploy.git
          path: prod
          kustomize:
            ignoreMissingComponents: true
            components: [../nope]
  run: policycheck . --format line
  exit: 0
- name: argo-helm-api-versions
  why: Argo CD gives helm.apiVersions to helm, so this chart renders.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    chart/templates/c.yaml: |
      {{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}{{ fail "need crd" }}{{ end }}
    app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: web
        namespace: argocd
      spec:
        project: default
        destination: {server: "https://kubernetes.default.svc", namespace: web}
        source:
          repoURL: https://git.example.com/deploy.git
          path: chart
          helm:
            apiVersions: [example.com/v1]
  run: policycheck . --format line --fail-on-unchecked
  exit: 0
- name: baseline-without-render-keeps-entries-of-charts
  why: 'Nothing is lost: a run that did not build the chart must keep its entry.'
  files:
    base/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: -1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
    base/kustomization.yaml: |
      resources:
        - web.yaml
    prod/kustomization.yaml: |
      resources:
        - ../base
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: -1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
  run: policycheck . --write-baseline b.json; policycheck . --no-render --write-baseline b.json; policycheck . --format line --baseline b.json
  exit: 0
- name: replacement-is-reported-at-the-healthy-base
  why: 'The base has no such field: the line to edit is the value or the replacement in prod.'
  files:
    base/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
    base/kustomization.yaml: |
      resources:
        - web.yaml
    prod/kustomization.yaml: |
      resources:
        - ../base
        - cm.yaml
      replacements:
        - source: {kind: ConfigMap, name: c, fieldPath: data.p}
          targets:
            - select: {kind: Deployment}
              fieldPaths: [spec.template.spec.containers.0.imagePullPolicy]
              options: {create: true}
    prod/cm.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: c
        namespace: flux-system
      data:
        p: Sometimes
  run: policycheck . --format line
  exit: 1
  says:
  - prod/
  never:
  - 'base/web.yaml:'
- name: applicationset-element-is-the-line-to-edit
  why: The wrong value stands in the list element, not in the template that all elements share.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    set.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      metadata:
        name: all
        namespace: argocd
      spec:
        goTemplate: true
        generators:
          - list:
              elements:
                - name: a
                  policy: Always
                - name: b
                  policy: Sometimes
        template:
          metadata:
            name: '{{.name}}'
          spec:
            project: default
            destination: {server: "https://kubernetes.default.svc", namespace: web}
            source:
              repoURL: https://git.example.com/deploy.git
              path: 'chart'
              helm:
                valuesObject:
                  policy: "{{.policy}}"
  run: policycheck . --format line
  exit: 1
  says:
  - set.yaml:14
- name: post-renderer-patch-matches-nothing
  why: A patch that matches nothing warns in overlays and Flux Kustomizations, so also in a post-renderer.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: {{ .Release.Name }}
      spec:
        replicas: {{ .Values.replicas }}
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy }}
    hr.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata:
        name: web
        namespace: flux-system
      spec:
        interval: 10m
        chart:
          spec:
            chart: ./chart
            sourceRef: {kind: GitRepository, name: flux-system}
        postRenderers:
          - kustomize:
              patches:
                - target: {kind: Deployment}
                  patch: |
                    - op: replace
                      path: /spec/replicas
                      value: -1
                - target: {kind: Deployment, name: nope}
                  patch: |
                    - op: replace
                      path: /spec/replicas
                      value: 3
  run: policycheck . --format line
  exit: 1
  says:
  - unused-patch
- name: one-bad-common-label-is-one-violation
  why: One slip is one violation, and the generator on line 8 is not where the label or the namespace is written.
  files:
    base/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
    base/kustomization.yaml: |
      resources:
        - web.yaml
    prod/kustomization.yaml: |
      resources:
        - ../base
      namePrefix: Prod_
      namespace: Bad_NS
      commonLabels:
        a: "b c"
      configMapGenerator:
        - name: x
          literals:
            - a b=1
  run: policycheck . --format line
  exit: 1
  never:
  - ':8:5: error[kubernetes/label-value]'
  - ':8:5: error[kubernetes/namespace-syntax]'
- name: applicationset-unfilled-action-is-judged-as-text
  why: Argo CD fills in Always, so the template text is no wrong value.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      replicas: 1
      policy: Always
    chart/templates/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
                imagePullPolicy: {{ .Values.policy | quote }}
    set.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: ApplicationSet
      metadata:
        name: all
        namespace: argocd
      spec:
        goTemplate: true
        generators:
          - list:
              elements:
                - {name: a, p: always}
        template:
          metadata:
            name: '{{.name}}'
          spec:
            project: default
            destination: {server: "https://kubernetes.default.svc", namespace: web}
            source:
              repoURL: https://git.example.com/deploy.git
              path: 'chart'
              helm:
                valuesObject:
                  policy: "{{ .p | title }}"
  run: policycheck . --format line
  exit: 0
- name: flux-if-not-present-is-never-updated
  why: 'Flux never applies an update to an object marked ssa: IfNotPresent.'
  base:
    c/ks.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata:
        name: apps
        namespace: flux-system
      spec:
        interval: 10m
        prune: true
        sourceRef: {kind: GitRepository, name: flux-system}
        path: ./apps
        targetNamespace: web
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        annotations:
          kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
      spec:
        replicas: 1
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  files:
    apps/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        annotations:
          kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
      spec:
        replicas: 1
        selector:
          matchLabels: {app: new}
        template:
          metadata:
            labels: {app: new}
          spec:
            containers:
              - name: web
                image: nginx:1.27
  run: policycheck --base main --format line
  exit: 0
  never:
  - selector-immutable
- name: a-given-policy-that-is-not-run-is-named
  why: Kyverno would refuse the ConfigMap, so a pass without a word would mislead.
  files:
    cluster/team.yaml: |
      apiVersion: kyverno.io/v1
      kind: ClusterPolicy
      metadata: {name: need-team}
      spec:
        rules:
          - name: team
            match: {any: [{resources: {kinds: [ConfigMap]}}]}
            validate: {failureAction: Enforce, pattern: {metadata: {labels: {team: "?*"}}}}
    c.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: c}
  run: policycheck c.yaml --policy cluster --fail-on-unchecked
  exit: 1
  says:
  - 'Not checked: ClusterPolicy need-team (cluster/team.yaml:1)'
- name: a-schedulers-policy-file-is-no-manifest
  why: kube-scheduler reads it from disk, and it is never sent to the server.
  files:
    scheduler.json: |
      {"kind": "Policy", "apiVersion": "v1", "predicates": [{"name": "PodFitsResources"}]}
    c.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: c}
  run: policycheck . --verbose
  exit: 0
  says:
  - the settings of kube-scheduler
- name: clusters-that-share-a-bootstrap-are-sets-of-their-own
  why: Each overlay points the shared flux-system Kustomization at itself, and gives its cluster's variables.
  files:
    flux/kustomization.yaml: |
      resources: [sync.yaml, web.yaml]
    flux/sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: flux-system, namespace: flux-system}
      spec:
        interval: 1m
        prune: true
        path: ./clusters/${NAME}
        sourceRef: {kind: GitRepository, name: flux-system}
    flux/web.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: web, namespace: flux-system}
      spec:
        interval: 1m
        prune: true
        path: ./web/${NAME}
        sourceRef: {kind: GitRepository, name: flux-system}
    web/one/c.yaml: &config |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: c, namespace: web}
    web/two/c.yaml: *config
    clusters/one/kustomization.yaml: |
      resources: [../../flux]
      patches:
        - target: {name: flux-system}
          patch: |
            - {op: replace, path: /spec/path, value: ./clusters/one}
            - {op: add, path: /spec/postBuild, value: {substitute: {NAME: one}}}
    clusters/two/kustomization.yaml: |
      resources: [../../flux]
      patches:
        - target: {name: flux-system}
          patch: |
            - {op: replace, path: /spec/path, value: ./clusters/two}
            - {op: add, path: /spec/postBuild, value: {substitute: {NAME: two}}}
  run: policycheck render --list && policycheck . --fail-on-unchecked
  exit: 0
  says:
  - 'web in clusters/one: 1 object'
  - 'web in clusters/two: 1 object'
  never:
  - overlay
- name: an-object-twice-fails-only-where-its-builder-refuses-that
  why: Flux builds a folder with kustomize, which refuses a repeat. kubectl applies one after the other.
  files:
    sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: web, namespace: flux-system}
      spec: {interval: 1m, prune: true, path: ./web, sourceRef: {kind: GitRepository, name: flux-system}}
    web/a.yaml: *config
    web/b.yaml: *config
    plain/c.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: d}
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: d}
  run: policycheck plain --format line && policycheck sync.yaml web --format line
  exit: 1
  says:
  - 'warning[target/repeated-object]'
  - ': error['
- name: a-chart-that-nothing-installs-may-leave-a-value-blank
  why: Whoever installs it sets the image. A value that is set and wrong is still the chart's fault.
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: web
      version: 1.0.0
    chart/values.yaml: |
      image: ""
      policy: Sometimes
    chart/templates/pod.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
      spec:
        restartPolicy: {{ .Values.policy }}
        containers:
          - name: web
            image: "{{ .Values.image }}"
  run: policycheck . --format line
  exit: 1
  says:
  - chart/values.yaml:2:9
  never:
  - chart/values.yaml:1
  - chart/templates/pod.yaml:9
- name: a-webhook-that-rewrites-takes-a-fractional-quantity
  why: The webhook writes 0.5 back as "500m" before the CRD sees it. With no such webhook the CRD refuses a number.
  files:
    crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: gadgets.example.com}
      spec:
        group: example.com
        scope: Cluster
        names: {kind: Gadget, plural: gadgets}
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  cpu: {x-kubernetes-int-or-string: true, pattern: "^[0-9.]+m?$"}
    gadget.yaml: |
      apiVersion: example.com/v1
      kind: Gadget
      metadata: {name: a}
      cpu: 0.5
    rules.yaml: |
      apiVersion: policycheck/v1
      kind: Policy
      name: gadget
      kinds:
        - {apiVersion: example.com/v1, kind: Gadget, rewritten: true, schema: {type: object}}
  run: policycheck gadget.yaml --policy rules.yaml && rm rules.yaml && ! policycheck gadget.yaml
  exit: 0
- name: a-rule-reads-documents-that-are-no-objects
  why: The limit stands in a plain file of the repository.
  files:
    limits.yaml: |
      keys: 1
    c.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: c}
      data: {a: x, b: z}
    rules.yaml: |
      apiVersion: policycheck/v1
      kind: Policy
      name: house
      rules:
        - id: few-keys
          match: {kind: ConfigMap}
          at: data
          assert: documents('limits.yaml').all(each, size(self) <= each.keys)
          message: too many keys
  run: policycheck c.yaml --policy rules.yaml
  exit: 1
  says:
  - too many keys
- name: what-no-cluster-takes-may-be-incomplete
  why: The old patch and the unused overlay lack the interval that Flux's own patch would add. One unset variable is one warning.
  files:
    clusters/one/sync.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: flux-system, namespace: flux-system}
      spec: {interval: 1m, prune: true, path: ./clusters/one, sourceRef: {kind: GitRepository, name: flux-system}}
      ---
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: web, namespace: flux-system}
      spec:
        interval: 1m
        prune: true
        path: ./apps/one
        sourceRef: {kind: GitRepository, name: flux-system}
        postBuild: {substitute: {NAME: one}}
    apps/one/kustomization.yaml: |
      resources: [c.yaml]
      patches:
        - target: {kind: ConfigMap}
          patch: |
            - {op: add, path: /data, value: {zone: "a-${ZONE}"}}
    apps/one/c.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: c, namespace: web}
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: d, namespace: web}
    apps/old/web/one.yaml: &release |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: {name: web, namespace: web}
      spec: {values: {replicas: 2}}
    apps/two/release.yaml: *release
    apps/two/kustomization.yaml: |
      resources: [release.yaml]
    by-hand/release.yaml: *release
  run: policycheck apps clusters && ! policycheck by-hand
  exit: 0
  says:
  - ': 1 warning'
  - nothing deploys it
- name: a-template-for-envsubst-is-read
  why: Its variables are filled in later, but a request for GPUs without a limit is refused whatever they are.
  files:
    job.yaml-template: |
      apiVersion: v1
      kind: Pod
      metadata: {name: train}
      spec:
        containers:
          - name: train
            image: ${IMAGE}
            resources: {requests: {nvidia.com/gpu: 8}}
  run: policycheck . --format line
  exit: 1
  says:
  - job.yaml-template:8
  - ': 1 error'
- name: a-new-image-does-not-rejudge-an-operators-objects
  why: KubeRay's rules read Deployments only for the operator's own gates, so the RayCluster stays out of this change.
  base:
    web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: web, image: "web:1"}]}
    ray.yaml: |
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: ray}
      spec:
        headGroupSpec:
          template:
            spec: {containers: [{name: head, image: "ray:2"}]}
  run: sed -i.old s/web:1/web:2/ web.yaml && policycheck --base main
  exit: 0
  says:
  - 1 resource in 1 file
- name: a-chart-that-only-hands-on-its-values-installs-nothing-by-itself
  why: Whoever installs the outer chart gives the values, so the inner one is not wrong for needing them.
  files:
    outer/Chart.yaml: |
      {apiVersion: v2, name: outer, version: 1.0.0}
    outer/templates/app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: inner}
      spec:
        project: default
        destination: {name: in-cluster, namespace: web}
        source:
          repoURL: https://git.example.com/platform
          path: inner
          helm:
            values: |
              {{- toYaml .Values | nindent 8 }}
    inner/Chart.yaml: |
      {apiVersion: v2, name: inner, version: 1.0.0}
    inner/templates/c.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: {{ required "give a name" .Values.name }}
  run: policycheck .
  exit: 0
  says:
  - it needs values that the repository does not give
- name: a-manual-tells-the-values-of-a-chart-that-has-none
  why: Recipes keep their values apart from a shared chart, and only a command brings them together.
  base: &recipes
    charts/job/Chart.yaml: |
      {apiVersion: v2, name: job, version: 1.0.0}
    charts/job/templates/pod.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: {{ required "give a bucket" (index .Values.mounts 0).bucket }}
      spec:
        containers:
          - name: {{ (index .Values.mounts 0).name }}
            image: train:1
            imagePullPolicy: {{ .Values.job.pull }}
    recipes/good/values.yaml: |
      job: {pull: Always}
      mounts: [{name: data, bucket: null}]
    recipes/good/README.md: |
      Don't use helm install without values, as that isn't enough:

          helm  install -f $RECIPE_ROOT/values.yaml \
            --set=mounts[0].bucket=${BUCKET} --set job.pull=Example \
            $USER-job $REPO_ROOT/charts/job
          helm install -f nowhere.yaml job charts/job
          helm install other stable/other -n job -f ../other.yaml
    recipes/other.yaml: |
      job: {pull: Other}
      mounts: [{name: data, bucket: a}]
    recipes/bad/values.yaml: |
      job:
        pull: Sometimes
      mounts: [{name: data}]
    recipes/bad/run.sh: |
      helm install job ../../charts/job --values values.yaml --set "mounts[0].bucket=<your-bucket>"
  run: policycheck . --format line
  exit: 1
  says:
  - recipes/bad/values.yaml:2
  - 2 resources
  - 1 error
  never:
  - needs values
- name: a-manual-tells-the-value-that-a-chart-requires
  why: Without it nothing of the chart would be judged.
  base:
    bench/Chart.yaml: |
      {apiVersion: v2, name: bench, version: 1.0.0}
    bench/values.yaml: |
      bucket:
      account: Bad
    bench/templates/a.yaml: |
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: {{ .Values.account }}
        namespace: {{ required "give a bucket" .Values.bucket }}
    bench/README.md: |
      helm install bench $ROOT/bench --set bucket=$BUCKET
  run: policycheck . --format line
  exit: 1
  says:
  - bench/values.yaml:2
  - 1 error
- name: a-change-to-such-values-is-rendered
  why: They are an input of the target that the command makes.
  base: *recipes
  files:
    recipes/good/values.yaml: |
      job: {pull: Always}
      mounts: [{name: Data}]
  run: policycheck --base HEAD --format line
  exit: 1
  says:
  - recipes/good/values.yaml:2
  never:
  - recipes/bad
- name: a-pin-elsewhere-gives-the-version-to-the-check-and-to-helm
  why: The file of eksctl does not hold the word kubernetes. A chart that were told 1.34 would write a field that 1.29 refuses.
  files:
    infra/cluster.yaml: |
      apiVersion: eksctl.io/v1alpha5
      kind: ClusterConfig
      metadata: {name: a, version: "1.29"}
    chart/Chart.yaml: |
      {apiVersion: v2, name: web, version: 1.0.0}
    chart/templates/s.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec:
        ports: [{port: 80}]
        {{- if semverCompare ">=1.31-0" .Capabilities.KubeVersion.Version }}
        trafficDistribution: PreferClose
        {{- end }}
  run: policycheck chart
  exit: 0
  says:
  - kubernetes 1.29.0 (pinned at infra/cluster.yaml:3)
- name: a-reference-in-a-file-that-nothing-deploys-does-not-warn
  why: The Service is left out together with the patch that adds its port. Once it is listed, the port is missing.
  files:
    app/kustomization.yaml: |
      resources:
        - web.yaml
    app/web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: web, image: "web:1", ports: [{name: http, containerPort: 80}]}]}
    app/proxy.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: proxy}
      spec: {selector: {app: web}, ports: [{port: 443, targetPort: https}]}
  run: >-
    policycheck . --fail-on warning && echo '  - proxy.yaml' >> app/kustomization.yaml && policycheck .
  exit: 0
  says:
  - references/target-port-name
- name: another-branch-may-have-other-paths
  why: The tenant's branch is not what is checked out. On the default branch the same path is a slip.
  files:
    sync.yaml: |
      apiVersion: source.toolkit.fluxcd.io/v1
      kind: GitRepository
      metadata: {name: team, namespace: apps}
      spec: {interval: 1m, url: "https://git.example.com/fleet", ref: {branch: tenant}}
      ---
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: team, namespace: apps}
      spec: {interval: 1m, prune: true, path: ./staging, sourceRef: {kind: GitRepository, name: team}}
  run: >-
    git remote add origin https://git.example.com/fleet && policycheck .
    && sed -i.old s/tenant/main/ sync.yaml && ! policycheck .
  exit: 0
  says:
  - target/missing-path
- name: the-data-of-tests-is-skipped-unless-it-is-asked-for
  why: A project's fixtures are often wrong on purpose, and nothing deploys them.
  files:
    web.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: web}}"
    tests/data/bad.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: Bad}}"
    pkg/testdata/kustomization.yaml: "resources: [absent.yaml]"
  run: policycheck . && ! policycheck tests/data && ! policycheck tests/data/bad.yaml && ! policycheck pkg/testdata
  exit: 0
  says: [2 documents skipped, absent.yaml does not exist]
- name: a-kustomize-var-in-an-overlay-that-is-not-built
  why: The build would fill it in.
  files:
    app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: web, namespace: argocd}
      spec: {project: default, destination: {name: in-cluster, namespace: a}, source: {repoURL: "https://example.com/a", path: web}}
    web/kustomization.yaml: |
      resources: [pod.yaml]
      configMapGenerator: [{name: sizes, literals: [cpu=1]}]
      vars: [{name: cpu, objref: {apiVersion: v1, kind: ConfigMap, name: sizes}, fieldref: {fieldpath: data.cpu}}]
    web/pod.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec: {containers: [{name: a, image: "a:1", resources: {limits: {cpu: $(cpu)}}}]}
  run: policycheck . --no-render
  exit: 0
  says: [a tool fills in a value]
- name: an-operator-fills-in-its-own-template
  why: Argo Workflows replaces the action before it makes the pod.
  files:
    app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: web, namespace: argocd}
      spec: {project: default, destination: {name: in-cluster, namespace: a}, source: {repoURL: "https://example.com/a", path: web}}
    web/job.yaml: |
      apiVersion: example.com/v1
      kind: Flow
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: "a-{{inputs.name}}", image: "a:1"}, {name: B, image: "a:1"}]}}}
  run: policycheck .
  exit: 0
  says: ['"B" is not a valid container name']
  never: ['"a-{{inputs.name}}" is not']
- name: a-loop-in-a-template-is-shown-once
  why: There is one line to edit.
  files:
    c/Chart.yaml: "{apiVersion: v2, name: c, version: 1.0.0}"
    c/templates/maps.yaml: |
      {{- range until 3 }}
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: "m{{ . }}"}
      datta: {}
      {{- end }}
  run: policycheck .
  exit: 1
  says: [The same in 2 more objects, 3 errors]
- name: a-secret-that-spells-a-field-does-not-hide-a-message
  why: The word comes from the rule, as the object lacks that field.
  files:
    kustomization.yaml: |
      resources: [binding.yaml]
      secretGenerator: [{name: a, literals: [by=namespace]}]
    binding.yaml: |
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: a}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: a}
      subjects: [{kind: ServiceAccount, name: a}]
  run: policycheck .
  exit: 1
  never: ["***"]
- name: files-that-are-meant-for-something-else
  why: Each is read by another tool, or completed by an overlay, a scaffolder or what the cluster holds.
  files:
    talos/node.yaml: "{apiVersion: v1alpha1, kind: HostnameConfig, hostname: a}"
    extras/patch-alias.yaml: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replicas: 2}}"
    extras/account.yaml: "{apiVersion: v1, kind: ServiceAccount, metadata: {name: replaced by kustomization}}"
    checks/kyverno-test.yaml: "{apiVersion: cli.kyverno.io/v1alpha1, kind: Test, metadata: {name: a}, resources: [bad.yaml]}"
    skeleton/map.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: '${{ values.name }}-a'}}"
    install-config.yaml: "{apiVersion: v1, baseDomain: example.com, metadata: {name: a}}"
    class.yaml: |
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata: {name: gp3, annotations: {storageclass.kubernetes.io/is-default-class: "false"}}
    checks/bad.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: a}}"
  run: policycheck .
  exit: 0
- name: a-patch-by-name-is-still-held-to-its-fields
  why: No overlay mends an unknown field, and a whole object needs none.
  files:
    a-patch.yaml: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {replcias: 2}}"
    patch-job.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: Bad}}"
    other.yaml: "{apiVersion: v1alpha1, kind: Widget, metadata: {name: a}}"
  run: policycheck .
  exit: 1
  says: [replcias, '"Bad" cannot name', no Widget in v1alpha1]
- name: clusters-under-overlays-are-apart
  why: The folder `overlays` is no cluster.
  files:
    clusters/overlays/east/a.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
    clusters/overlays/west/a.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
  run: policycheck render --list
  exit: 0
  says: [east, west]
  never: [overlays]
- name: a-value-that-is-a-template-of-blank-values
  why: The chart's user is to give the team.
  files:
    c/Chart.yaml: "{apiVersion: v2, name: c, version: 1.0.0}"
    c/values.yaml: |
      team: ~
      project: "{{ .Values.team }}-project"
    c/templates/space.yaml: |
      apiVersion: v1
      kind: Namespace
      metadata:
        name: {{ tpl .Values.project . }}
  run: policycheck .
  exit: 0
  says: [leaves a value for the user]
- name: two-clusters-whose-applications-manage-themselves
  why: Each is told from the other by its root, and once.
  files:
    bootstrap/a/kustomization.yaml: "resources: [../../clusters/a]"
    bootstrap/b/kustomization.yaml: "resources: [../../clusters/b]"
    clusters/a/kustomization.yaml: "resources: [app.yaml]"
    clusters/b/kustomization.yaml: "resources: [app.yaml]"
    clusters/a/app.yaml: "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: root, namespace: argocd}, spec: {project: default, destination: {name: in-cluster, namespace: a}, source: {repoURL: 'https://example.com/r', path: clusters/a}}}"
    clusters/b/app.yaml: "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: root, namespace: argocd}, spec: {project: default, destination: {name: in-cluster, namespace: a}, source: {repoURL: 'https://example.com/r', path: clusters/b}}}"
  run: policycheck . && policycheck render --list
  exit: 0
  says: [no violations, root of overlay bootstrap/b]
  never: [root of Application]
- name: a-chart-that-names-itself-under-ever-new-names
  why: It is followed to a depth, and no further.
  files:
    c/Chart.yaml: "{apiVersion: v2, name: c, version: 1.0.0}"
    c/templates/app.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: "{{ .Release.Name }}x", namespace: argocd}
      spec:
        project: default
        destination: {name: in-cluster, namespace: a}
        source: {repoURL: "https://example.com/r", path: c}
  run: policycheck .
  exit: 0
  says: [no violations]
- name: a-limit-range-that-nothing-deploys
  why: It binds no pod, until the kustomization lists it.
  files:
    web/kustomization.yaml: "resources: [pod.yaml]"
    web/pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: a}, spec: {containers: [{name: web, image: web, resources: {requests: {memory: 64Mi}}}]}}"
    web/range.yaml: "{apiVersion: v1, kind: LimitRange, metadata: {name: r, namespace: a}, spec: {limits: [{type: Container, min: {memory: 128Mi}}]}}"
  run: "policycheck . && echo passed && echo 'resources: [pod.yaml, range.yaml]' > web/kustomization.yaml && policycheck ."
  exit: 1
  says: [passed, container-range]
- name: empty-directory-settings-are-dropped
  why: Argo CD's NormalizeSource drops them, so kustomize builds the folder.
  files:
    app.yaml: "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: web, namespace: argocd}, spec: {project: default, destination: {name: in-cluster, namespace: a}, source: {repoURL: 'https://example.com/r', path: web, directory: {recurse: false}}}}"
    web/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization, resources: [pod.yaml]}"
    web/pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: a}, spec: {containers: [{name: web, image: web, resources: {requests: {memory: 64Mi}}}]}}"
  run: policycheck . && policycheck render
  exit: 0
  says: ["kind: Pod"]
  never: ["kind: Kustomization"]
- name: directory-settings-turn-kustomize-off
  why: Argo CD then sends the kustomization to the cluster.
  files:
    app.yaml: "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: web, namespace: argocd}, spec: {project: default, destination: {name: in-cluster, namespace: a}, source: {repoURL: 'https://example.com/r', path: web, directory: {recurse: true}}}}"
    web/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization, resources: [pod.yaml]}"
    web/pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: a}, spec: {containers: [{name: web, image: web, resources: {requests: {memory: 64Mi}}}]}}"
  run: policycheck .
  exit: 1
  says: [argocd/kustomization-applied, 1 error]
- name: what-a-named-template-makes-is-in-the-set
  why: The budget is there, though no YAML file of the chart spells its kind.
  files:
    rules.yaml: |
      apiVersion: policycheck/v1
      kind: Policy
      name: own
      rules:
        - {id: budget, match: {kind: Pod}, assert: "size(objects('policy', 'PodDisruptionBudget')) == 1"}
    pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: a}, spec: {containers: [{name: web, image: web, resources: {requests: {memory: 64Mi}}}]}}"
    lib/Chart.yaml: "{apiVersion: v2, name: lib, version: 1.0.0, type: library}"
    lib/templates/_budget.tpl: |
      {{ define "budget" }}
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {maxUnavailable: 1, selector: {}}
      {{ end }}
    c/Chart.yaml: "{apiVersion: v2, name: c, version: 1.0.0, dependencies: [{name: lib, version: 1.0.0, repository: 'file://../lib'}]}"
    c/templates/all.yaml: '{{ include "budget" . }}'
  run: >-
    policycheck pod.yaml && helm package lib -d c/charts && rm -r lib && sed -i "s|, repository: '.*'||" c/Chart.yaml
    && policycheck pod.yaml && echo passed && rm -r c && policycheck pod.yaml
  exit: 1
  says: [passed, own/budget]
- name: a-generated-artifact-copies-a-folder-by-its-name
  why: As with `cp -r`, the artifact holds apps/web, and the Kustomization's namespace is then known.
  files:
    flux.yaml: |
      apiVersion: source.extensions.fluxcd.io/v1beta1
      kind: ArtifactGenerator
      metadata: {name: all, namespace: flux-system}
      spec:
        sources: [{alias: repo, kind: GitRepository, name: flux-system}]
        artifacts:
          - {name: exact, copy: [{from: "@repo/base/web/", to: "@artifact/apps/"}]}
          - {name: above, copy: [{from: "@repo/base/web/", to: "@artifact/apps/web/"}]}
      ---
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: exact, namespace: flux-system}
      spec: {interval: 1h, prune: true, path: ./apps/web, targetNamespace: east, sourceRef: {kind: ExternalArtifact, name: exact}}
      ---
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: above, namespace: flux-system}
      spec: {interval: 1h, prune: true, path: ./apps/web, targetNamespace: west, sourceRef: {kind: ExternalArtifact, name: above}}
    base/web/kustomization.yaml: "{apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization, resources: [pod.yaml]}"
    base/web/pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: a}, spec: {containers: [{name: web, image: web, resources: {requests: {memory: 64Mi}}}]}}"
  run: policycheck render
  exit: 0
  says: ["namespace: east", "namespace: west"]
- name: a-placeholder-among-a-schemas-alternatives
  why: An address would fit one of them. A wrong text beside a placeholder fits none.
  files:
    crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: doors.example.com}
      spec:
        group: example.com
        names: {kind: Door, plural: doors}
        scope: Namespaced
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    properties: {address: {type: string}, note: {type: string}}
                    anyOf: [{properties: {address: {format: ipv4}}}, {properties: {address: {format: ipv6}}}]
    open.yaml: "{apiVersion: example.com/v1, kind: Door, metadata: {name: open}, spec: {address: '${IP}'}}"
    wrong.yaml: "{apiVersion: example.com/v1, kind: Door, metadata: {name: wrong}, spec: {address: x, note: '${IP}'}}"
  run: policycheck .
  exit: 1
  says: ["wrong.yaml:1"]
  never: ["open.yaml:1"]
- name: a-slip-that-many-objects-share-is-one-line
  why: The form `line` does not name the objects.
  files:
    kustomization.yaml: "{resources: [a.yaml, b.yaml], labels: [{pairs: {team: 'not valid'}}]}"
    a.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
    b.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}"
  run: "echo lines: $(policycheck . --format line | wc -l)"
  exit: 0
  says: ["lines: 1", 2 errors]
- name: an-image-entry-that-just-misses
  why: The tag is not set. An entry for a sibling that this overlay lacks is harmless.
  files:
    pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: 'example.com/shop-api'}, {name: b, image: 'example.com/cache:1'}]}}"
    kustomization.yaml: |
      resources: [pod.yaml]
      images:
        - {name: example.com/cahce, newTag: "2"}
        - {name: example.com/shop-api, newName: example.com/shop-app}
        - {name: example.com/shop-ui, newTag: "2"}
  run: policycheck .
  exit: 0
  says: ["kustomization.yaml:3", 'did you mean "example.com/cache"', 1 warning]
- name: the-sealed-secret-of-a-pod-is-removed
  why: Its Secret goes with it.
  base:
    pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, envFrom: [{secretRef: {name: db}}]}]}}"
    sealed.yaml: "{apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: db}, spec: {encryptedData: {a: b}}}"
  files: {sealed.yaml: null}
  run: policycheck --base HEAD
  exit: 0
  says: ["pod.yaml:1", removes what made it]
- name: a-chart-for-the-releases-namespace-and-for-default
  why: Its two Roles meet only if it is installed in `default`. A value in double angles is for its user.
  files:
    c/Chart.yaml: "{apiVersion: v2, name: c, version: 1.0.0}"
    c/values.yaml: "{podsNamespace: default, host: '<< REPLACE >>'}"
    c/templates/all.yaml: |
      {{ range list .Release.Namespace .Values.podsNamespace }}
      ---
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata: {name: a, namespace: {{ . }}}
      {{ end }}
      ---
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: a}
      spec: {rules: [{host: "{{ .Values.host }}"}]}
  run: policycheck . --fail-on warning && echo passed && policycheck . --namespace default
  exit: 0
  says: [passed, repeated-object]
- name: a-packs-words-do-not-tell-a-secret
  why: To mask `named` in a fixed text would show that some Secret holds that word.
  files:
    a.yaml: "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {password: named}}"
    b.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, envFrom: [{secretRef: {name: s}}]}]}}"
    c.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: b}, spec: {containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /v}]}]}}"
  run: policycheck .
  exit: 1
  says: [c.yaml]
  never: ["***"]
- name: a-path-that-breaks-is-told-once
  why: With nothing built, the old state does not matter.
  base:
    a.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: a, namespace: argocd}
      spec:
        project: default
        destination: {name: in-cluster}
        source: {repoURL: "https://example.com/r", path: app}
    app/kustomization.yaml: "resources: ['https://example.com/a.yaml']"
  run: "git remote add origin https://example.com/r && sed -i 's/path: app/path: ap/' a.yaml && policycheck --base HEAD"
  exit: 1
  says: [target/missing-path]
  never: [old-failed]
- name: a-chart-that-makes-one-object-twice-in-any-namespace
  why: The two meet wherever it is installed.
  files:
    c/Chart.yaml: "{apiVersion: v2, name: c, version: 1.0.0}"
    c/templates/a.yaml: &twice |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: a, namespace: {{ .Release.Namespace }}}
    c/templates/b.yaml: *twice
  run: policycheck .
  exit: 0
  says: [repeated-object]
- name: what-scripts-replace-or-write-is-no-fault
  why: The owners run sed and envsubst before kubectl. A word or a file that no script names is a slip.
  base:
    run.sh: |
      sed -i -e "s|V_KSA|${ACCOUNT}|" -e "s?ZONE?a$N?g" -e s/OZONE/ozone/ app/*.yaml
      envsubst < base/made.tpl | sponge "${HERE}/kit/base/made.env"
      echo > $BACKUP/elsewhere.env
    kit/base/README.md: |
      It was first made so:
      > echo a=b > elsewhere.env
    app/accounts.yaml: |
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: V_KSA}}
      ---
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: disk-ZONE}}
      ---
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: OZONE}}
      ---
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: Bad_ZONE}}
    kit/base/kustomization.yaml: |
      configMapGenerator:
        - {name: a, envs: [made.env]}
        - {name: b, envs: [elsewhere.env]}
  run: policycheck . --format line
  exit: 1
  says:
  - app/accounts.yaml:5
  - app/accounts.yaml:7
  - kit/base/kustomization.yaml:3
  - 3 errors
  - a tool fills in a value
- name: other-tools-files-among-manifests
  why: Terraform, helmfile, Omni and Spark read these, and the cluster never gets them as they are.
  base:
    a/kustomization.tftpl.yaml: |
      apiVersion: kustomize.config.k8s.io/v1beta1
      kind: Kustomization
      resources:
      %{ for each in resources }- ${each}
      %{ endfor }
    b/helmfile.yaml: |
      releases:
        - values:
          {{/*
          a note: with {{ .Name }}
          */}}
          - {{ $k | nindent 10 }}: {{ $v }}
    b/values.yaml: |
      labels:
        type: head
        ${indent(4, yamlencode(more))}
      account: ${account}
    c/worker.yaml: |
      metadata: {namespace: default, type: MachineClasses.omni.sidero.dev, id: worker}
      spec: {}
    d/driver-pod-template.yaml: |
      {apiVersion: v1, kind: Pod, metadata: {name: driver}, spec: {nodeSelector: {pool: spark}}}
    e/claim.yaml: |
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: a}
      spec: {storageClassName: override_me, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  run: policycheck .
  exit: 0
  says:
  - no violations
- name: a-template-of-variables-alone-must-parse
  why: envsubst leaves its structure as it is.
  base:
    a.tpl.yaml: |
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: ${NAME}
       namespace: a
  run: policycheck .
  exit: 1
  says:
  - yaml/syntax
- name: a-version-that-several-clusters-pin-is-named-once
  why: The summary must fit a screen in a fleet.
  base:
    clusters/east/cluster.yaml: &eks |
      {apiVersion: eksctl.io/v1alpha5, kind: ClusterConfig, metadata: {name: a, region: b, version: "1.33"}}
    clusters/west/cluster.yaml: *eks
    clusters/east/a.yaml: &account |
      {apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}
    clusters/west/a.yaml: *account
  run: policycheck .
  exit: 0
  says:
  - "Versions: kubernetes 1.33.0 (pinned at clusters/east/cluster.yaml:1, and 1 more)"
