# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: argocd
description: Applications that the server stores but Argo CD does not sync.
source: argoproj/argo-cd 3.6, util/argo/argo.go and reposerver/repository/repository.go
match: {part: ApplicationSpec}

let:
  syncOptions: >-
    ['ApplyOutOfSyncOnly', 'ClientSideApplyMigration', 'CreateNamespace', 'Delete', 'FailOnSharedResource', 'Force',
    'Prune', 'PruneLast', 'Replace', 'RespectIgnoreDifferences', 'ServerSideApply', 'SkipDryRunOnMissingResource',
    'Validate'].map(name, [name + '=true', name + '=false']).flatten()
    + ['background', 'foreground', 'orphan'].map(policy, 'PrunePropagationPolicy=' + policy)
    + ['Prune=confirm', 'Delete=confirm']

functions:
  isSet:
    params: [mapping, name]
    body: mapping[?name].orValue('') != ''
  # Argo CD drops the settings of a tool if all are empty, and a template may come out empty.
  hasSettings:
    params: [tool]
    body: tool.exists(name, value, !(value in [false, '', [], {}]) && isLiteral(toJson(value)))

rules:
  - id: destination-cluster
    description: The cluster is named in exactly one way.
    at: destination
    cases:
      - assert: isSet(self, 'server') || isSet(self, 'name')
        message: the destination has neither server nor name
        help: 'For the cluster that Argo CD runs in, add "server: https://kubernetes.default.svc".'
      - assert: "!['server', 'name'].all(way, isSet(self, way) && isLiteral(self[way]))"
        field: name
        pointAt: key
        message: the destination has both server and name
        help: Remove one of them.

  - id: no-source
    description: An application needs something to deploy.
    assert: has(self.source) || size(self.?sources.orValue([])) > 0 || has(self.sourceHydrator)
    message: the application has no source
    help: Add source, sources or sourceHydrator.

  - id: ignored-source
    description: Where there is a list of sources, the single one is not deployed.
    severity: warning
    when: size(self.?sources.orValue([])) > 0
    assert: "!has(self.source)"
    field: source
    pointAt: key
    message: source is ignored beside sources
    help: Move it into sources, or remove it.

  - id: source-content
    description: A source names a folder or a chart. One of several may instead lend its files to the others.
    match: {part: ApplicationSource}
    let:
      isListed: size(parent.?sources.orValue([])) > 0
    assert: isSet(self, 'path') || isSet(self, 'chart') || isListed && isSet(self, 'ref')
    message: "the source has ${isListed ? 'no path, chart or ref' : 'neither path nor chart'}"
    help: 'For the root of the repository, write "path: .".'

  - id: chart-version
    description: A chart has no default version.
    match: {part: ApplicationSource}
    when: isSet(self, 'chart') && isLiteral(self['chart'])
    assert: isSet(self, 'targetRevision')
    field: targetRevision
    message: a chart needs a targetRevision
    help: Give the chart's version, or a range such as 1.2.*.

  - id: source-tool
    description: One tool builds a source.
    match: {part: ApplicationSource}
    let:
      tools: "['directory', 'helm', 'kustomize', 'plugin'].filter(tool, tool in self && hasSettings(self[tool]))"
    when: isSet(self, 'path') || isSet(self, 'chart')
    assert: size(tools) <= 1
    field: ${tools[1]}
    pointAt: key
    message: the source has settings for ${tools.join(' and ')}, but only one tool can build it
    help: Keep the settings of one.

  - id: ref-name
    description: A ref is used as a variable, so it is one plain word.
    at: sources.*.ref
    assert: self.matches('^[-_a-zA-Z0-9]*$') || !isLiteral(self)
    message: the ref "${self}" may hold only letters, digits, "-" and "_"
    help: The "$" belongs only where the ref is used.

  - id: repeated-ref
    description: A ref names one source.
    at: sources.*.ref
    unique: "self == '' || !isLiteral(self) ? null : self"
    message: the ref "${self}" is already that of ${first}

  - id: unknown-ref
    description: A values file that starts with $name is read from the source with that ref.
    at: sources.*.helm.valueFiles.*
    let:
      name: self.split('/')[0].substring(1)
      refs: root.?sources.orValue([]).map(source, isSet(source, 'ref'), source['ref'])
    # Argo CD's own variables may stand there too.
    when: self.startsWith('$') && !self.startsWith('$ARGOCD_') && isLiteral(self.split('/')[0] + refs.join())
    assert: name in refs
    message: no source has the ref "${name}"
    help: >-
      ${nearest(name, refs).optMap(meant, 'Did you mean $' + meant + '?')
      .orValue('Add "ref: ' + name + '" to the source that holds the file.')}

  - id: retry-duration
    description: A failed sync cannot be retried if the wait cannot be read.
    source: argoproj/argo-cd 3.6, pkg/apis/application/v1alpha1/types.go
    at: syncPolicy.retry.backoff.duration|maxDuration
    assert: self.matches('^([-+]?[0-9]+)?$') || isDuration(self) || !isLiteral(self)
    message: '"${self}" is not a duration'
    help: Write it as in 30s, 5m or 1h30m.

  - id: misspelt-sync-option
    description: Argo CD ignores an option that it does not know, and says nothing.
    source: argoproj/argo-cd 3.6, docs/user-guide/sync-options.md
    severity: warning
    at: syncPolicy.syncOptions.*
    let:
      meant: nearest(self, syncOptions)
    assert: self in syncOptions || !meant.hasValue()
    message: the sync option "${self}" has no effect; did you mean "${meant.orValue('')}"?

  - id: kustomization-applied
    description: With settings under `directory`, Argo CD does not run kustomize, and applies a kustomization as if it were an object.
    match: {apiVersion: kustomize.config.k8s.io/*, kind: [Kustomization, Component]}
    assert: deployer() != 'argocd'
    field: kind
    message: Argo CD sends this file to the cluster, which has no such kind, as the Application has settings under `directory`
    help: Remove `directory` from the Application to have the folder built, or exclude this file.
