# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: pins
description: Where deployment tools keep the versions of what they install.

functions:
  textOf:
    params: [value]
    body: "type(value) == string ? value : ''"

  # A tag of any other repository is its owner's own version, whatever its folders are called.
  componentAt:
    description: The component that an address in its upstream repository installs, on any host, or else ''.
    params: [address]
    body: >-
      cel.bind(place, address.lowerAscii().split('?')[0].replace('.git/', '/').replace('//', '/').replace('/./', '/'),
        [
          ['cert-manager', '(cert-manager|jetstack)/cert-manager', 'cert-manager[.]yaml'],
          ['gpu-operator', 'nvidia/gpu-operator', 'deployments/gpu-operator'],
          ['grove', 'ai-dynamo/grove', 'operator/charts'],
          ['jobset', 'kubernetes-sigs/jobset', 'charts/jobset|config/default|manifests[.]yaml'],
          ['kai-scheduler', '(nvidia|kai-scheduler)/kai-scheduler', 'deployments/kai-scheduler'],
          ['kubeflow-trainer', 'kubeflow/trainer', 'charts/kubeflow-trainer|manifests/overlays/manager'],
          ['kuberay-operator', 'ray-project/kuberay', 'helm-chart/kuberay-operator|ray-operator/config/default(-with-webhooks)?'],
          ['kueue', 'kubernetes-sigs/kueue', 'charts/kueue|config/default|manifests[.]yaml'],
          ['lws', 'kubernetes-sigs/lws', 'charts/lws|config/default|manifests[.]yaml'],
          ['network-operator', 'mellanox/network-operator', 'deployment/network-operator']
        ].filter(row, place.matches('[/:]' + row[1] + '/+(releases/download/[^/]+/)?(' + row[2] + ')/?$'))
          .map(row, row[0])[?0].orValue(''))
  componentOfSource:
    params: [source]
    body: componentAt(textOf(source.?repoURL.orValue('')) + '/' + textOf(source.?path.orValue('')))
  revisionIn:
    params: [address]
    body: >-
      address.find('[?&](ref|version)=[^&]+|/releases/download/[^/]+')
        .replace('/releases/download/', '=').find('[^=]*$').replace('/', '-')
  componentOfImage:
    params: [image]
    body: >-
      [
        ['cert-manager', 'jetstack/cert-manager-controller'],
        ['gpu-operator', 'nvidia/gpu-operator'],
        ['kubeflow-trainer', 'trainer/trainer-controller-manager'],
        ['kuberay-operator', 'kuberay/operator'],
        ['kueue', 'kueue/kueue']
      ].filter(row, ('/' + textOf(image)).endsWith('/' + row[1])).map(row, row[0])[?0].orValue('')
  componentOfPackage:
    params: [name]
    body: "{'gpu-operator-certified': 'gpu-operator', 'nvidia-network-operator': 'network-operator'}[?name].orValue(name)"

  # "=1.2.3" and "1.2.3@sha256:0f" both give "1.2.3". Anything else gives "", a plain version too.
  versionWithin:
    params: [value]
    body: >-
      cel.bind(full, 'v?[0-9]+[.][0-9]+[.][0-9]+[-+.0-9A-Za-z]*',
        textOf(value).matches('^(= *' + full + '|' + full + '@sha256:.+)$') ? value.find(full) : '')

pins:
  # AICR's apiVersion has changed over time, so its formats go by kind alone.
  - id: aicr-recipe
    description: A resolved AICR recipe, such as the recipe.yaml of a bundle.
    match: {kind: RecipeResult}
    at: componentRefs.*
    name: self.name
    version: [version, tag]
    namespace: self.?namespace.orValue('')

  - id: aicr-overlay
    description: An AICR overlay, where a component without a version keeps that of a base or of the registry.
    match: {kind: RecipeMetadata}
    at: spec.componentRefs.*
    name: self.name
    version: [version, tag]
    namespace: self.?namespace.orValue('')
    inherits: true

  - id: aicr-registry
    description: AICR's registry of components, with their default versions and their records.
    match: {kind: ComponentRegistry}
    at: components.*
    name: self.name
    version: [helm.defaultVersion, kustomize.defaultTag]
    records: upgrades.file

  - id: helm-chart
    description: The dependencies of a chart. They are often ranges, which the lock file resolves.
    match:
      - {files: Chart.yaml}
      - {apiVersion: v2, keys: [dependencies, name, version]}
    at: dependencies.*
    name: self.name
    version: version
    release: self.?alias.orValue(self.name)
    deployer: helm
    yieldsTo: helm-lock

  - id: helm-lock
    description: The exact versions of a chart's dependencies.
    match:
      - {files: Chart.lock}
      - {keys: [dependencies, digest, generated]}
    at: dependencies.*
    name: self.name
    version: version
    release: self.name
    deployer: helm

  - id: helm-list
    description: The output of helm list, as JSON or YAML.
    match: {items: [chart, revision]}
    at: "*"
    name: self.chart
    release: self.?name.orValue('')
    namespace: self.?namespace.orValue('')
    deployer: helm

  - id: helmfile
    description: The releases of a helmfile.
    match:
      - {keys: [releases]}
      - {files: "*.yaml.gotmpl", keys: [releases]}
    at: releases.*
    when: type(self) == map && has(self.chart) && self.?installed.orValue(true) != false
    name: self.chart
    version: version
    release: self.?name.orValue('')
    namespace: self.?namespace.orValue('')
    deployer: helmfile

  - id: kustomize
    description: The charts that a kustomization inflates.
    match:
      - {files: [kustomization.yaml, kustomization.yml, Kustomization]}
      - {apiVersion: kustomize.config.k8s.io/*, kind: [Kustomization, Component], keys: [helmCharts]}
      - {keys: [helmCharts]}
    at: helmCharts.*
    name: self.name
    version: version
    release: self.?releaseName.orValue('')
    namespace: self.?namespace.orValue('')

  - id: kustomize-remote
    description: A remote base or a release's manifest, from a component's upstream repository.
    match: &kustomization
      - {files: [kustomization.yaml, kustomization.yml, Kustomization]}
    at: [resources.*, bases.*]
    when: type(self) == string && revisionIn(self) != '' && componentAt(self) != ''
    name: componentAt(self) + ':' + revisionIn(self)

  - id: kustomize-image
    description: The tag that a kustomization gives to the image of a component's controller.
    match: *kustomization
    at: images.*
    when: type(self) == map && has(self.newTag) && componentOfImage(self.?newName.or(self.?name).orValue('')) != ''
    name: componentOfImage(self.?newName.orValue(self.?name.orValue('')))
    version: newTag
    fallback: true

  - &argocd
    id: argocd-application
    description: The chart sources of an Argo CD Application, and Git sources in a component's upstream repository. sources overrides source.
    match: {apiVersion: argoproj.io/*, kind: Application}
    at: [spec.source, spec.sources.*]
    when: >-
      (key != null || parent.?sources.orValue([]).size() == 0)
      && (self.?chart.orValue('') != '' || self.?repoURL.orValue('').startsWith('oci://') || componentOfSource(self) != '')
    name: "self.?chart.orValue('') != '' ? self.chart : self.repoURL.startsWith('oci://') ? self.repoURL : componentOfSource(self)"
    version: targetRevision
    release: self.?helm.?releaseName.orValue(object.?metadata.?name.orValue(''))
    namespace: parent.?destination.?namespace.orValue('')
    deployer: argocd

  - <<: *argocd
    id: argocd-application-set
    description: The same in the template of an ApplicationSet.
    match: {apiVersion: argoproj.io/*, kind: ApplicationSet}
    at: [spec.template.spec.source, spec.template.spec.sources.*]

  - &flux
    id: flux-release
    description: A Flux HelmRelease that names its chart. A chart from Git or a bucket has no version to pin.
    match: {apiVersion: helm.toolkit.fluxcd.io/*, kind: HelmRelease}
    at: spec.chart.spec
    when: &from-repository "has(self.chart) && !(self.?sourceRef.?kind.orValue('') in ['GitRepository', 'Bucket'])"
    name: self.chart
    version: version
    release: object.spec.?releaseName.orValue(object.?metadata.?name.orValue(''))
    namespace: object.spec.?targetNamespace.orValue(object.?metadata.?namespace.orValue(''))
    deployer: flux
    yieldsTo: flux-exact

  - <<: *flux
    id: flux-release-by-repository
    description: A Flux HelmRelease that refers to an OCIRepository. A range wins over a tag, and a tag names the digest beside it.
    at: spec.chartRef
    when: self.?kind.orValue('') == 'OCIRepository'
    refers: &reference
      group: source.toolkit.fluxcd.io
      kind: OCIRepository
      name: self.name
      namespace: self.?namespace.orValue(object.?metadata.?namespace.orValue(''))
    name: self.spec.url
    version: &oci-version [spec.ref.semver, spec.ref.tag, spec.ref.digest]

  - <<: *flux
    id: flux-release-by-chart
    description: A Flux HelmRelease that refers to a HelmChart.
    at: spec.chartRef
    when: self.?kind.orValue('') == 'HelmChart'
    refers: {<<: *reference, kind: HelmChart}
    name: self.spec.chart
    version: spec.version

  - id: flux-repository
    description: An OCIRepository whose HelmRelease is not among the files. It need not hold a chart.
    match: {apiVersion: source.toolkit.fluxcd.io/*, kind: OCIRepository}
    name: self.spec.url
    version: *oci-version
    release: object.?metadata.?name.orValue('')
    deployer: flux
    fallback: true

  - id: flux-chart
    description: A HelmChart whose HelmRelease is not among the files.
    match: {apiVersion: source.toolkit.fluxcd.io/*, kind: HelmChart}
    at: spec
    when: *from-repository
    name: self.chart
    version: version
    release: object.?metadata.?name.orValue('')
    deployer: flux
    fallback: true

  # A version that has to be cut out of a text comes with the name, as in "widget:1.2.3".
  - id: flux-exact
    description: A range that allows one version, or a tag with a digest in it.
    match:
      - {apiVersion: helm.toolkit.fluxcd.io/*, kind: HelmRelease}
      - {apiVersion: source.toolkit.fluxcd.io/*, kind: [OCIRepository, HelmChart]}
    at: [spec.chart.spec.version, spec.version, spec.ref.semver, spec.ref.tag]
    when: >-
      versionWithin(self) != '' && !(key == 'tag' && has(parent.semver))
      && !(parent.?sourceRef.?kind.orValue('') in ['GitRepository', 'Bucket'])
    name: parent.?chart.or(object.spec.?url).orValue('').find('[^/]+/?$').replace('/', '') + ':' + versionWithin(self)
    release: object.?metadata.?name.orValue('')
    deployer: flux

  - id: fleet
    description: The chart of a Fleet bundle or HelmOp. One without a version is a folder, or follows the latest release.
    match:
      - {files: [fleet.yaml, fleet.yml], keys: [helm]}
      - {apiVersion: fleet.cattle.io/*, kind: HelmOp}
    at: [helm, spec.helm]
    when: type(self) == map && has(self.version) && (has(self.chart) || has(self.repo))
    name: "self.?chart.orValue('') != '' ? self.chart : self.repo"
    version: version
    release: self.?releaseName.orValue('')
    namespace: parent.?namespace.or(parent.?defaultNamespace).orValue('')
    deployer: fleet

  - id: fleet-target
    description: The version that a Fleet bundle gives to some of its clusters.
    match: {files: [fleet.yaml, fleet.yml], keys: [targetCustomizations]}
    at: targetCustomizations.*.helm
    when: type(self) == map && has(self.version) && self.?chart.or(object.?helm.?chart).orValue('') != ''
    name: self.?chart.or(object.?helm.?chart).value()
    version: version
    release: parent.?name.orValue('')
    deployer: fleet

  - id: k3s-chart
    description: A HelmChart of the Helm controller in k3s and RKE2.
    match: {apiVersion: helm.cattle.io/*, kind: HelmChart}
    at: spec
    when: has(self.chart) && has(self.version)
    name: self.chart
    version: version
    release: object.?metadata.?name.orValue('')
    namespace: self.?targetNamespace.orValue('')
    deployer: helm

  - id: terraform
    description: Terraform's helm_release. Its version may be a local, or the default of a variable.
    match: [{files: "*.tf"}, {files: "*.tf.json", keys: [resource]}]
    at: resource.helm_release.*
    when: type(self) == map && has(self.chart)
    name: self.chart
    version: version
    release: self.?name.orValue('')
    namespace: self.?namespace.orValue('')
    deployer: terraform
  - id: olm-subscription
    description: The first version of an OLM Subscription. With automatic approval it says nothing of what runs.
    match: {apiVersion: operators.coreos.com/*, kind: Subscription}
    at: spec.startingCSV
    when: parent.?installPlanApproval.orValue('') == 'Manual' && has(parent.name) && textOf(self).matches('[.]v?[0-9]')
    name: componentOfPackage(parent.name) + ':' + self.find('[.]v?[0-9].*').substring(1)
    release: object.?metadata.?name.orValue('')

  - id: olm-extension
    description: A ClusterExtension of OLM v1.
    match: {apiVersion: olm.operatorframework.io/*, kind: ClusterExtension}
    at: spec.source.catalog
    when: has(self.packageName) && has(self.version)
    name: componentOfPackage(self.packageName)
    version: version
    release: object.?metadata.?name.orValue('')
