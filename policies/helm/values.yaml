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

  # What a release gives its chart. `layers` are mappings, lowest precedence first, and `inline` is the one that it holds itself.
  # `parameters` are single values by their dotted names. `isWhole` says that no values come from out of sight.
  fluxValuesOf:
    params: [release]
    body: >-
      {'layers': fluxLayersOf(release), 'inline': release.?spec.?values.orValue({}), 'parameters': {},
      'isWhole': !release.?spec.?chart.?spec.?valuesFiles.hasValue() && release.?spec.?valuesFrom.orValue([]).all(from,
        from.?kind.orValue('') == 'ConfigMap' && !has(from.targetPath)
        && lookup('', 'ConfigMap', release.?metadata.?namespace.orValue(''), from.?name.orValue('')).hasValue())}
  argoValuesOf:
    params: [helm]
    body: >-
      cel.bind(inline, helm.?valuesObject.orValue(mappingIn(helm.?values.orValue(''))),
        {'layers': [inline], 'inline': inline, 'isWhole': !has(helm.valueFiles) && !has(helm.fileParameters),
        'parameters': byField(helm.?parameters.orValue([]), 'name').transformMap(name, given, given.?value.orValue(''))})
  # A chart that depends on one of these hands it a section of its values, over defaults of its own.
  dependencyValuesIn:
    params: [values, charts]
    body: >-
      type(values) != map ? [] : charts.filter(name, type(values[?name].orValue(null)) == map)
        .map(name, {'layers': [values[name]], 'inline': values[name], 'parameters': {}, 'isWhole': false})

  # One such mapping for each of the set's releases of any of these charts.
  releasesOf:
    params: [charts]
    body: >-
      objects('helm.toolkit.fluxcd.io', 'HelmRelease').map(release, fluxChartOf(release) in charts
        ? [fluxValuesOf(release)] : dependencyValuesIn(release.?spec.?values.orValue({}), charts)).flatten()
      + objects('argoproj.io', 'Application').map(application, argoSourcesOf(application)).flatten().map(source,
        cel.bind(helm, source.?helm.orValue({}),
        cel.bind(nested, charts.exists(name, helm.?values.orValue('').contains(name + ':')) || has(helm.valuesObject)
            ? dependencyValuesIn(argoValuesOf(helm).inline, charts) : [],
          nested == [] && argoChartOf(source) in charts ? [argoValuesOf(helm)] : nested))).flatten()
  valuesGivenTo:
    params: [charts]
    body: releasesOf(charts).map(release, release.layers).flatten().filter(values, type(values) == map)

  # "A=true,B=false" gives {'A': true, 'B': false}.
  gatesIn:
    params: [text]
    body: >-
      cel.bind(settings, text.replace(' ', '').split(',').map(setting, setting.split('=')).filter(pair, size(pair) == 2),
        byField(settings.reverse().map(pair, {'gate': pair[0], 'word': pair[1]}), 'gate')
          .transformMap(gate, setting, setting.word.lowerAscii() in ['1', 't', 'true']))

let:
  # The chart of each values file that a HelmRelease takes from a ConfigMap, by "namespace name key".
  valuesInConfigMaps: >-
    byField(objects('helm.toolkit.fluxcd.io', 'HelmRelease').map(release, release.?spec.?valuesFrom.orValue([])
      .filter(from, from.?kind.orValue('') == 'ConfigMap' && !has(from.targetPath)).map(from, {'chart': fluxChartOf(release),
        'file': [release.?metadata.?namespace.orValue(''), from.?name.orValue(''), from.?valuesKey.orValue('values.yaml')].join(' ')
      })).flatten(), 'file')

parts:
  HelmValuesText:
    - apiVersion: v1
      kind: ConfigMap
      at: data.*
      when: size(valuesInConfigMaps) > 0 && valuesFile in valuesInConfigMaps
      let:
        valuesFile: "[object.metadata.?namespace.orValue(''), object.metadata.?name.orValue(''), key].join(' ')"
        chart: valuesInConfigMaps[?valuesFile].?chart.orValue('')
        valuesAreLayered: "true"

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
    - {part: HelmValuesText, at: $yaml, when: type(self) == map}
