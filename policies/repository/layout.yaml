# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: repository
description: How repositories are laid out, and what tools fill in. The config's `params` can replace each of these.

params:
  stageNames:
    description: Each stage, with its other names. A folder of such a name holds what is for that stage's cluster.
    default:
      dev: [development]
      test: [testing]
      qa: []
      uat: []
      sandbox: []
      staging: [stage, stg]
      preprod: []
      prod: [production, prd]
  clusterFolders:
    description: Each folder directly under one of these, which is not one of them itself, is a cluster of its own.
    default: [clusters, clusters/overlays]

  # No pattern reads past the next opening of its own kind, so a search takes linear time.
  placeholderSyntaxes:
    description: What a tool replaces inside a value on the way to the cluster, as Python's regular expressions.
    default:
      braced: '\$\{(?!\{)(?:(?!\$\{)[^}\n])++\}'
      bare: '\$[A-Za-z_]\w*+'
      action: '\$?\{\{(?:(?!\{\{|\}\}).)*+\}\}'
      parenthesised: '\$\([A-Za-z_][^()\n]{0,200}+\)'
      chainsaw: '\((?:\w++\([^\n$(]{0,80}+)?\$\w[^\n(]{0,200}\)'
      shouted: '\b(?:__[A-Z][A-Z_]{0,60}__|PLACEHOLDER_[A-Z_]{1,60})\b'
      worded: '\b(?:[Rr]eplaced? (?:by|me|with)\b[-\w ]{0,80}+|(?i:(?:replace|change|override)[-_]me)\b|(?:REPLACE|CHANGE)ME\b|TO_BE_REPLACED\b)'
      angled: '<[A-Za-z_][-\w:/#|.@ ]*+>|<< ?[A-Za-z_][-\w. ]*+>>'
  operatorPlaceholders:
    description: The syntaxes that an operator may fill in, as Argo Workflows does. In a custom resource they excuse a warning, whoever deploys it.
    default: [action]
  placeholderSamples:
    description: What is tried in the place of a placeholder, to see whether some value would cure a fault.
    default: [a, "1", "true", YQ==, 1Gi, 1h, example.com, 10.0.0.1, 10.0.0.0/8, 1.2.3, /a, "0", "", "* * * * *"]
  templateActions:
    description: What makes a file that does not parse a template. Prometheus' `{{ $labels.pod }}` without quotes is a slip.
    default:
      - '\{\{(?!\s*+\$(?:labels|value))\{?(?:(?!\{\{|\}\}).)*+\}\}'
      - '\{%(?:(?!\{%|%\}).)*+%\}'
      - '<%(?:(?!<%|%>).)*+%>'
  templateFiles:
    description: The names of files that a tool runs as templates, so that they need not parse.
    default: ["helmfile*.y*ml", "*.tftpl.*", "*.tpl.*", "*.tmpl.*", "*.j2.*"]
  partialFiles:
    description: Kinds that name files which look like manifests, but are never applied as they stand.
    default:
      - kind: Test
        group: chainsaw.kyverno.io
        at: [spec.steps.*.try|catch|finally|cleanup.*.assert|error|patch|delete.file]
        reason: an assertion or a patch of a Chainsaw test
      - kind: StepTemplate
        group: chainsaw.kyverno.io
        at: [spec.try|catch|finally|cleanup.*.assert|error|patch|delete.file]
        reason: an assertion or a patch of a Chainsaw test

      - kind: Test
        group: cli.kyverno.io
        at: [resources.*, results.*.patchedResources|patchedResource|generatedResource]
        reason: an input of a Kyverno test, which may be wrong on purpose
      - kind: ApplicationSet
        group: argoproj.io
        at: [spec.generators.*.git.files.*.path, spec.generators.*.matrix|merge.generators.*.git.files.*.path]
        fromRoot: true
        reason: the parameters of an ApplicationSet
  kustomizeChanges:
    description: The fields that each key of a kustomization may change. Where it is not built, findings on them are held back.
    default:
      namespace: [namespace]
      namePrefix: [name]
      nameSuffix: [name]
      commonLabels: [labels, selector, matchLabels]
      labels: [labels, selector, matchLabels]
      commonAnnotations: [annotations]
      images: [image]
      replicas: [replicas]
  kustomizeRewrites:
    description: The keys of a kustomization that may change any field of any object.
    default: [replacements, vars, transformers]
  undeployedFolders:
    description: The folders whose overlays and files nothing deploys, unless something names them.
    default: [patches, templates, archive, archived, .archive, _archive, deprecated, disabled, .disabled, skeleton, _skel]
  patchFiles:
    description: The names of files that may be incomplete, as patches for another repository's overlay and Spark's pod templates are.
    default: ["patch[-_.]*", "*[-_.]patch[-_.]*", "*pod[-_]template*"]
  testFolders:
    description: The folders of tests, as in a .gitignore. Their files are skipped unless a target reads them or the command names them. They hold stand-ins for CRDs, and objects that are to be refused.
    default: [.chainsaw-test/, .kyverno-test/, testdata/, test-data/, __fixtures__/, "**/tests/data/", "**/tests/fixtures/", "**/test/fixtures/", "**/spec/fixtures/"]
  chartValuesFiles:
    description: The further values, in a chart's folder, with each of which a chart that nothing installs is rendered.
    default: [ci/*.yaml, ci/*.yml, values-*.yaml, values-*.yml]
  scriptFiles:
    description: The files whose commands tell which values a chart is installed with, which words `sed` replaces, and which files are made.
    default: ["*.md", "*.sh", Makefile, justfile]
  fluxLeavesOut:
    description: What Flux drops from a source before it builds, as lines of a .gitignore.
    default: [.github/, .circleci/, .travis.yml, .gitlab-ci.yml, appveyor.yml, .drone.yml, cloudbuild.yaml, .goreleaser.yml, .sops.yaml, .flux.yaml]
  catalogs:
    description: Where schemas are looked for if the config has no `catalogs`. Only `policycheck sync` asks there.
    default: ["https://raw.githubusercontent.com/datreeio/CRDs-catalog/main"]
  defaultBranches:
    description: A source at any other branch of this repository may have paths that the checkout lacks.
    default: [HEAD, main, master, trunk]
  onlyForDeployed:
    description: The packs whose findings mean nothing for a file that nothing deploys.
    default: [references]
  installingKinds:
    description: The kinds that may install an operator. A change to one bears on that operator's rules only if it names the operator.
    default: [Application, HelmRelease, Deployment]
  settingsKinds:
    description: The kinds that may hold an operator's settings. A change to one bears on that operator's rules if it names the operator, or the repository has that.
    default: [ConfigMap]
  namespacePacks:
    description: The packs whose rules read only an object's own namespace, and those that it names. A change is followed no further for them.
    default: [namespace-limits, pod-security, references]
  sharedKinds:
    description: The kinds that hold for the whole set even if a downloaded chart makes them, besides those that your own policies name.
    default:
      - CustomResourceDefinition
      - Namespace
      - LimitRange
      - ResourceQuota
      - RuntimeClass
      - DeviceClass
      - ValidatingAdmissionPolicy
      - ValidatingAdmissionPolicyBinding
  judgeThirdParties:
    description: Whether warnings and your own rules also count on what a downloaded chart or base writes by itself.
    default: false
