# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: helm
description: Where the values of a Helm release are written, for rules that need no chart.
source: fluxcd/helm-controller, api/v2; argoproj/argo-cd, pkg/apis/application/v1alpha1

functions:
  # "oci://example.com/charts/web" and "./charts/web/" both give "web".
  chartAt:
    params: [address]
    body: "type(address) == string ? address.findAll('[^/]+').last().orValue('') : ''"
  mappingIn:
    params: [text]
    body: "cel.bind(parsed, parseYaml(text).orValue(null), type(parsed) == map ? parsed : {})"
  # A deployer replaces these before Helm reads them.
  isPlaceholder:
    params: [value]
    body: type(value) == string && (value.contains('${') || value.contains('{{'))

  fluxChartOf:
    params: [release]
    body: >-
      cel.bind(reference, release.?spec.?chartRef,
        chartAt(!reference.hasValue() ? release.?spec.?chart.?spec.?chart.orValue('')
          : lookup('source.toolkit.fluxcd.io', reference.?kind.orValue(''),
              reference.?namespace.or(release.?metadata.?namespace).orValue(''), reference.?name.orValue(''))
            .optFlatMap(source, source.?spec.?url.or(source.?spec.?chart)).orValue('')))
  # Lowest precedence first. A reference with a targetPath holds one value, not a file.
  fluxLayersOf:
    params: [release]
    body: >-
      release.?spec.?valuesFrom.orValue([])
        .filter(from, from.?kind.orValue('') == 'ConfigMap' && !has(from.targetPath))
        .map(from, mappingIn(lookup('', 'ConfigMap', release.?metadata.?namespace.orValue(''), from.?name.orValue(''))
          .?data[?from.?valuesKey.orValue('values.yaml')].orValue('')))
      + [?release.?spec.?values]

  argoChartOf:
    params: [source]
    body: >-
      chartAt(source.?chart.orValue(source.?path.orValue('.') != '.' ? source.path : source.?repoURL.orValue('')))
  argoSourcesOf:
    params: [application]
    body: >-
      size(application.?spec.?sources.orValue([])) > 0 ? application.spec.sources : [?application.?spec.?source]

  # The values that the set's releases give to any of these charts: one mapping for each layer.
  valuesGivenTo:
    params: [charts]
    body: >-
      (objects('helm.toolkit.fluxcd.io', 'HelmRelease').filter(release, fluxChartOf(release) in charts)
        .map(release, fluxLayersOf(release)).flatten()
      + objects('argoproj.io', 'Application').map(application, argoSourcesOf(application)).flatten()
        .filter(source, has(source.helm) && argoChartOf(source) in charts)
        .map(source, source.helm.?valuesObject.orValue(mappingIn(source.helm.?values.orValue(''))))
      ).filter(values, type(values) == map)

  # "A=true,B=false" gives {'A': true, 'B': false}.
  gatesIn:
    params: [text]
    body: >-
      cel.bind(settings, text.replace(' ', '').split(',').map(setting, setting.split('=')).filter(pair, size(pair) == 2),
        byField(settings.reverse().map(pair, {'gate': pair[0], 'word': pair[1]}), 'gate')
          .transformMap(gate, setting, setting.word.lowerAscii() in ['1', 't', 'true']))

parts:
  ArgoSource:
    - apiVersion: argoproj.io/*
      kind: Application
      at: [spec.source, spec.sources.*]
      when: has(self.helm) && (key != null || size(parent.?sources.orValue([])) == 0)
      let:
        chart: argoChartOf(self)
        valuesAreLayered: "['valueFiles', 'parameters', 'fileParameters'].exists(name, name in self.helm)"

  # Rules on this part see `chart`, the chart's name, and `valuesAreLayered`: whether more values may come from elsewhere.
  # A values file does not say whom it is for, so the policy of a chart adds the files that it knows by name.
  HelmValues:
    - apiVersion: helm.toolkit.fluxcd.io/*
      kind: HelmRelease
      at: spec.values
      when: type(self) == map
      let:
        chart: fluxChartOf(object)
        valuesAreLayered: has(parent.valuesFrom)
    - {part: ArgoSource, at: helm.valuesObject, when: type(self) == map}
    - {part: ArgoSource, at: helm.values.$yaml, when: type(self) == map && !has(root.helm.valuesObject)}
