# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: pod-security
description: Which Pod Security Standards hold for a pod, by the labels of its Namespace.
source: kubernetes/pod-security-admission, api/helpers.go and admission/admission.go
uses: [kubernetes, neighbours]

params:
  exemptNamespaces:
    default: []
    description: The namespaces that the cluster's admission configuration exempts.
  exemptRuntimeClasses:
    default: []
    description: The runtime classes that it exempts.
  defaults:
    default: {}
    description: "What holds where a Namespace has no label, as in {enforce: baseline, enforce-version: v1.33}."

let:
  labelPrefix: "'pod-security.kubernetes.io/'"
  severityOfMode: "{'enforce': 'error', 'warn': 'warning', 'audit': 'note'}"
  clusterMinor: semver(versions.kubernetes).minor()

  # For each Namespace, the settings of its variants in the set. Those with the most labels come first.
  settingsByNamespace: >-
    grouped(objects('', 'Namespace').map(space, [nameOf(space), settingsOf(space)]))
      .transformMap(name, variants, variants.distinct().sortBy(settings, -size(settings)))
  setHasStandards: >-
    size(params.defaults) > 0 || settingsByNamespace.exists(name, variants, size(variants[0]) > 0)

  ownSettings: settingsByNamespace[?ownNamespace].orValue([])
  isSureOfSettings: >-
    size(ownSettings) == 1 && (statesNamespace || isGiven(lookup('', 'Namespace', '', ownNamespace).value()))
    && !mayBeMutated('securityContext')
  # What holds for this object, the gravest first.
  standards: >-
    ownNamespace in params.exemptNamespaces || isAdmittedPod ? []
    : cel.bind(settings, merge(params.defaults, ownSettings[?0].orValue({})),
      ['enforce', 'warn', 'audit'].map(mode, settings[?mode].orValue('') in ['baseline', 'restricted'], {
        'level': settings[mode],
        'minor': minorOf(settings[?mode + '-version'].orValue('latest')),
        'severity': mode == 'enforce' && !isSureOfSettings ? 'warning' : severityOfMode[mode],
        'words': 'the ' + settings[mode] + ' level of Pod Security (' + mode + ', in namespace ' + ownNamespace + ')'
      }))
  restrictedStandards: standards.filter(s, s.level == 'restricted')
  # A stored Pod is judged again only when one of its images changes.
  isAdmittedPod: >-
    object.kind == 'Pod' && oldObject != null
    && containersOf(object.spec).map(c, c.?image) == containersOf(oldObject.spec).map(c, c.?image)

functions:
  settingsOf:
    params: [space]
    body: >-
      mapIn(space.?metadata.?labels).transformMapEntry(name, value,
        name.startsWith(labelPrefix), {name.substring(size(labelPrefix)): value})
  # A server knows no standard newer than itself.
  minorOf:
    params: [version]
    body: >-
      version.matches('^v1[.][0-9]{1,9}$') ? math.least(int(version.substring(3)), clusterMinor) : clusterMinor
  # A fault is told once, under the gravest standard that it breaks.
  gravest:
    params: [broken]
    body: "broken[?0].orValue({'severity': '', 'words': ''})"
  isGuarded:
    params: [pod]
    body: size(standards) > 0 && !(pod.?runtimeClassName.orValue('') in params.exemptRuntimeClasses)

# The rules stand on these, so that a pod in a namespace without a standard costs one test.
parts:
  GuardedPodSpec:
    - {part: PodSpec, when: setHasStandards && isGuarded(self)}
  GuardedPodAnnotations:
    - {part: PodTemplate, at: metadata.annotations, when: "setHasStandards && isGuarded(root.?spec.orValue({}))"}
