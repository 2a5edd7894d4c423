# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: Which kinds and API versions the target cluster serves. Choose it with --component kubernetes=VERSION.
source: kubernetes/website, deprecation-guide.md; kubernetes/api, zz_generated.prerelease-lifecycle.go
match: [{known: false}, {apiVersion: resource.k8s.io/v1beta*}]  # these betas have a schema

functions:
  # Releases are minor versions: 22 is 1.22. `until` is the first that lacks the API, 99 if none is planned.
  prerelease:
    params: [apiVersion, kinds, since, until, successor]
    body: >-
      {'apiVersion': apiVersion, 'kinds': kinds, 'since': since, 'until': until, 'successor': successor}
  groupOf:
    params: [apiVersion]
    body: "apiVersion.contains('/') ? apiVersion.split('/')[0] : ''"

let:
  knownGroups: knownKinds.map(kind, knownKinds[kind].map(known, groupOf(known))).flatten().distinct()
  targetRelease: int(versions.kubernetes.split('.')[1])

  serverGroups: describedGroups + ['extensions']
  inServerGroup: >-
    object.apiVersion.contains('/') ? groupOf(object.apiVersion) in serverGroups
    : object.apiVersion.matches('^v1((alpha|beta)[0-9]+)?$')
  builtInVersionsOfKind: >-
    knownKinds[?object.kind].orValue([]).filter(known, groupOf(known) in serverGroups && !known.contains('beta'))

  rbacKinds: "['Role', 'ClusterRole', 'RoleBinding', 'ClusterRoleBinding']"
  flowControlKinds: "['FlowSchema', 'PriorityLevelConfiguration']"
  admissionPolicyKinds: "['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding']"
  # Those that came after 1.25 are in releases.yaml.
  earlyPrereleaseApis: >-
    [
      prerelease('extensions/v1beta1', ['Deployment', 'DaemonSet', 'ReplicaSet'], 0, 16, 'apps/v1'),
      prerelease('extensions/v1beta1', ['NetworkPolicy'], 0, 16, 'networking.k8s.io/v1'),
      prerelease('extensions/v1beta1', ['PodSecurityPolicy'], 0, 16, ''),
      prerelease('extensions/v1beta1', ['Ingress'], 0, 22, 'networking.k8s.io/v1'),
      prerelease('apps/v1beta1', ['Deployment', 'StatefulSet', 'ControllerRevision'], 0, 16, 'apps/v1'),
      prerelease('apps/v1beta2', ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'ControllerRevision'], 8, 16, 'apps/v1'),
      prerelease('admissionregistration.k8s.io/v1beta1', ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'], 9, 22, 'admissionregistration.k8s.io/v1'),
      prerelease('apiextensions.k8s.io/v1beta1', ['CustomResourceDefinition'], 7, 22, 'apiextensions.k8s.io/v1'),
      prerelease('apiregistration.k8s.io/v1beta1', ['APIService'], 7, 22, 'apiregistration.k8s.io/v1'),
      prerelease('authentication.k8s.io/v1beta1', ['TokenReview'], 0, 22, 'authentication.k8s.io/v1'),
      prerelease('authorization.k8s.io/v1beta1', ['SubjectAccessReview', 'LocalSubjectAccessReview', 'SelfSubjectAccessReview', 'SelfSubjectRulesReview'], 0, 22, 'authorization.k8s.io/v1'),
      prerelease('autoscaling/v2beta1', ['HorizontalPodAutoscaler'], 8, 25, 'autoscaling/v2'),
      prerelease('autoscaling/v2beta2', ['HorizontalPodAutoscaler'], 12, 26, 'autoscaling/v2'),
      prerelease('batch/v2alpha1', ['CronJob'], 5, 21, 'batch/v1'),
      prerelease('batch/v1beta1', ['CronJob'], 8, 25, 'batch/v1'),
      prerelease('certificates.k8s.io/v1beta1', ['CertificateSigningRequest'], 0, 22, 'certificates.k8s.io/v1'),
      prerelease('coordination.k8s.io/v1beta1', ['Lease'], 12, 22, 'coordination.k8s.io/v1'),
      prerelease('discovery.k8s.io/v1beta1', ['EndpointSlice'], 16, 25, 'discovery.k8s.io/v1'),
      prerelease('events.k8s.io/v1beta1', ['Event'], 8, 25, 'events.k8s.io/v1'),
      prerelease('flowcontrol.apiserver.k8s.io/v1beta1', flowControlKinds, 20, 26, 'flowcontrol.apiserver.k8s.io/v1'),
      prerelease('flowcontrol.apiserver.k8s.io/v1beta2', flowControlKinds, 23, 29, 'flowcontrol.apiserver.k8s.io/v1'),
      prerelease('internal.apiserver.k8s.io/v1alpha1', ['StorageVersion'], 20, 99, ''),
      prerelease('networking.k8s.io/v1beta1', ['Ingress', 'IngressClass'], 14, 22, 'networking.k8s.io/v1'),
      prerelease('node.k8s.io/v1beta1', ['RuntimeClass'], 13, 25, 'node.k8s.io/v1'),
      prerelease('policy/v1beta1', ['PodDisruptionBudget'], 0, 25, 'policy/v1'),
      prerelease('policy/v1beta1', ['PodSecurityPolicy'], 10, 25, ''),
      prerelease('rbac.authorization.k8s.io/v1beta1', rbacKinds, 6, 22, 'rbac.authorization.k8s.io/v1'),
      prerelease('scheduling.k8s.io/v1beta1', ['PriorityClass'], 11, 22, 'scheduling.k8s.io/v1'),
      prerelease('storage.k8s.io/v1beta1', ['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment'], 0, 22, 'storage.k8s.io/v1'),
      prerelease('storage.k8s.io/v1beta1', ['CSIStorageCapacity'], 21, 27, 'storage.k8s.io/v1')
    ]
  isStable: inServerGroup && !isPrerelease && object.apiVersion != 'autoscaling/v1'
  isPrerelease: inServerGroup && size(ownPrereleases) > 0
  ownPrereleases: >-
    (earlyPrereleaseApis + recentPrereleaseApis).filter(api, api.apiVersion == object.apiVersion && object.kind in api.kinds)
  plannedRemoval: "{'resource.k8s.io/v1beta1': 38, 'resource.k8s.io/v1beta2': 39}[?object.apiVersion].orValue(0)"
  ownPrerelease: >-
    ownPrereleases[0].until == 99 && plannedRemoval > newestDescribedRelease
    ? merge(ownPrereleases[0], {'until': plannedRemoval}) : ownPrereleases[0]

  # The release that first served a kind's stable version, for those that came after 1.15.
  stableSince: >-
    {
      'CustomResourceDefinition': 16, 'MutatingWebhookConfiguration': 16, 'ValidatingWebhookConfiguration': 16,
      'CSINode': 17, 'CSIDriver': 18, 'CertificateSigningRequest': 19, 'Ingress': 19, 'IngressClass': 19,
      'RuntimeClass': 20, 'CronJob': 21, 'EndpointSlice': 21, 'PodDisruptionBudget': 21,
      'HorizontalPodAutoscaler': 23, 'CSIStorageCapacity': 24
    }[?object.kind].or(recentStableKinds[?object.kind]).orValue(0)
  hasSuccessor: ownPrerelease.successor in builtInVersionsOfKind
  targetServesSuccessor: hasSuccessor && targetRelease >= stableSince
  # An empty selector of a PodDisruptionBudget selects no pod in v1beta1, and every pod in v1.
  selectsSomePods: >-
    size(object.?spec.?selector.?matchLabels.orValue({})) + size(object.?spec.?selector.?matchExpressions.orValue([])) > 0
  successorHasSameFields: >-
    targetServesSuccessor && (
      object.apiVersion in [
        'apps/v1beta2', 'autoscaling/v2beta2', 'batch/v1beta1', 'apiregistration.k8s.io/v1beta1',
        'coordination.k8s.io/v1beta1', 'node.k8s.io/v1beta1', 'rbac.authorization.k8s.io/v1beta1',
        'resource.k8s.io/v1beta2', 'scheduling.k8s.io/v1beta1', 'storage.k8s.io/v1beta1'
      ]
      || object.kind in ['IngressClass', 'IPAddress', 'ServiceCIDR', 'NetworkPolicy'] + admissionPolicyKinds
      || object.kind == 'PodDisruptionBudget' && selectsSomePods)
  # Every supported release serves what was stable by 1.29.
  canMigrate: successorHasSameFields && (stableSince <= 29 || isKnownVersion('kubernetes'))
  migrationAdvice: >-
    successorHasSameFields ? 'Change apiVersion to ' + ownPrerelease.successor + '. The fields are the same.'
    : targetServesSuccessor ? 'Move to ' + ownPrerelease.successor + ', whose fields or defaults differ.'
    : hasSuccessor ? 'Use a version that 1.' + string(targetRelease) + ' serves. ' + ownPrerelease.successor + ' comes with 1.' + string(stableSince) + '.'
    : object.kind == 'PodSecurityPolicy' ? 'Use Pod Security admission, or an admission policy.'
    : 'This kind has no successor.'

rules:
  - id: removed-api
    description: The target no longer serves this API version.
    assert: targetRelease < ownPrerelease.until
    field: apiVersion
    message: >-
      ${object.apiVersion} ${object.kind} was removed in Kubernetes 1.${ownPrerelease.until}${hasSuccessor
      ? '; use ' + ownPrerelease.successor : ''}
    help: ${migrationAdvice}
    cases:
      - when: isPrerelease && !canMigrate
      - when: isPrerelease && canMigrate
        fix: [{value: ownPrerelease.successor}]

  - id: api-not-yet-served
    description: The target is older than this API version.
    assert: targetRelease >= since
    field: apiVersion
    message: ${object.apiVersion} ${object.kind} came with Kubernetes 1.${since}, and the target is 1.${targetRelease}
    help: Use a version that the target serves, or state the right target with --component kubernetes=VERSION.
    cases:
      - when: isPrerelease && isKnownVersion('kubernetes')
        let: {since: ownPrerelease.since}
      - when: isPrerelease && !isKnownVersion('kubernetes')
        severity: warning
        let: {since: ownPrerelease.since}
      - match: {known: true}
        when: stableSince > targetRelease && isStable && isKnownVersion('kubernetes')
        let: {since: stableSince}
      - match: {known: true}
        when: stableSince > targetRelease && isStable && !isKnownVersion('kubernetes')
        severity: warning
        let: {since: stableSince}

  - id: deprecated-api
    description: The target still serves this API, which is to be removed or is no longer developed.
    severity: note
    field: apiVersion
    cases:
      - when: isPrerelease && targetRelease >= ownPrerelease.since && targetRelease < ownPrerelease.until
        assert: ownPrerelease.until == 99 || ownPrerelease.since >= 27 || object.apiVersion.contains('alpha')
        message: ${object.apiVersion} ${object.kind} is deprecated, and is removed in Kubernetes 1.${ownPrerelease.until}
        help: ${migrationAdvice}
      - match: {apiVersion: v1, kind: Endpoints}
        assert: targetRelease < 33
        message: v1 Endpoints is deprecated from Kubernetes 1.33
        help: Use an EndpointSlice of discovery.k8s.io/v1.

  - id: api-off-by-default
    description: Alpha APIs, and beta APIs from 1.27 on, are served only where the cluster turns them on.
    let:
      exists: isPrerelease && targetRelease >= ownPrerelease.since && targetRelease < ownPrerelease.until
    assert: ownPrerelease.since < 27 && !object.apiVersion.contains('alpha')
    field: apiVersion
    message: >-
      Kubernetes 1.${targetRelease} does not serve ${object.apiVersion} ${object.kind} unless it is turned
      on${targetServesSuccessor ? '; use ' + ownPrerelease.successor : ''}
    help: ${migrationAdvice} If your cluster turns this version on, ignore this rule.
    cases:
      - when: exists && targetServesSuccessor && !canMigrate
      - when: exists && canMigrate
        fix: [{value: ownPrerelease.successor}]
      # With no stable version to use, whoever writes this one has probably turned it on.
      - when: exists && !targetServesSuccessor
        severity: warning
        help: Make sure that the API server's --runtime-config and feature gates turn it on.

  - id: unknown-api-version
    description: A built-in kind is served only in its own API versions.
    when: size(builtInVersionsOfKind) > 0 && !isPrerelease
    let:
      # The group of a custom resource has a dot, and no capitals.
      couldBeCustom: >-
        !inServerGroup && object.apiVersion.matches('^[^/]+[.][^/]+/[^/]+$')
        && isSubdomain(groupOf(object.apiVersion)) && is1035Label(object.apiVersion.split('/')[1])
      looksMisspelt: couldBeCustom && nearest(object.apiVersion, builtInVersionsOfKind).hasValue()
      # Only the Kubernetes project may define a group under k8s.io.
      isReserved: groupOf(object.apiVersion).endsWith('.k8s.io')
      # These groups are one operator's, which names no kind as Kubernetes does. Volcano and Kruise do.
      isOperators: >-
        groupOf(object.apiVersion).matches('^(ray[.]io|((skyhook|nodewright|resource)[.])?nvidia[.]com|(kueue|jobset|leaderworkerset)[.]x-k8s[.]io|[a-z]+[.]toolkit[.]fluxcd[.]io)$')
        && !knownKinds[object.kind].exists(known, groupOf(known) == groupOf(object.apiVersion))
    field: apiVersion
    message: there is no ${object.kind} in ${object.apiVersion}; did you mean ${builtInVersionsOfKind.join(' or ')}?
    help: Correct apiVersion.
    cases:
      - assert: couldBeCustom && !(looksMisspelt && isReserved) && !isOperators
      - severity: warning
        assert: "!looksMisspelt || isReserved"
        message: ${object.apiVersion} looks like a misspelling of ${builtInVersionsOfKind.join(' or ')}

  - id: unknown-kind
    description: A group that the server defines has only the server's kinds.
    let:
      nearKind: nearest(object.kind, knownKinds.map(kind, kind))
      isKubeconfig: object.kind == 'Config' && has(object.clusters)
      isUnknown: inServerGroup && !isPrerelease && size(builtInVersionsOfKind) == 0 && !isKubeconfig
      couldBeNewer: targetRelease > newestDescribedRelease && !nearKind.hasValue()
    field: kind
    help: Correct kind or apiVersion. Both are case-sensitive.
    cases:
      - assert: "!isUnknown || couldBeNewer"
        message: >-
          there is no ${object.kind} in ${object.apiVersion}${object.kind in knownKinds
          ? '; did you mean ' + knownKinds[object.kind].join(' or ') + '?'
          : suggestion(object.kind, knownKinds.map(kind, kind))}
      - severity: warning
        assert: "!isUnknown || !couldBeNewer"
        message: there is no ${object.kind} in ${object.apiVersion} up to Kubernetes 1.${newestDescribedRelease}

  - id: misspelt-custom-kind
    description: A custom resource is found only by the exact kind and group of its CRD.
    source: kubernetes/apiextensions-apiserver, pkg/apis/apiextensions/validation/validation.go
    yieldsTo: [flux/unknown-kind, argocd/unknown-kind]
    when: "!inServerGroup && size(builtInVersionsOfKind) == 0"
    let:
      group: groupOf(object.apiVersion)
      versionsOfKind: knownKinds[?object.kind].orValue([])
      kindsOfGroup: "!(group in knownGroups) ? [] : knownKinds.filter(kind, knownKinds[kind].exists(known, groupOf(known) == group))"
      isStranger: "!versionsOfKind.exists(known, groupOf(known) == group) && size(kindsOfGroup) > 0"
      # A kind in lower case is a DNS label, and the name of the one resource that it stands for.
      cannotBeKind: >-
        !is1035Label(object.kind.lowerAscii())
        || kindsOfGroup.exists(kind, kind.lowerAscii() == object.kind.lowerAscii())
      cannotBeVersion: >-
        !object.apiVersion.contains('/')
        || !isSubdomain(group) || !is1035Label(object.apiVersion.substring(size(group) + 1))
    help: Correct kind or apiVersion. Both are case-sensitive.
    cases:
      - assert: "!isStranger || !cannotBeKind"
        field: kind
        message: there is no "${object.kind}" in ${group}${suggestion(object.kind, kindsOfGroup)}
      - severity: warning
        assert: "!isStranger || cannotBeKind || !nearest(object.kind, kindsOfGroup).hasValue()"
        field: kind
        message: ${object.kind} is not known in ${group}${suggestion(object.kind, kindsOfGroup)}
      - assert: size(versionsOfKind) == 0 || !cannotBeVersion
        field: apiVersion
        message: there is no ${object.kind} in "${object.apiVersion}"; did you mean ${versionsOfKind.join(' or ')}?
      - severity: warning
        assert: size(kindsOfGroup) > 0 || cannotBeVersion || !nearest(object.apiVersion, versionsOfKind).hasValue()
        field: apiVersion
        message: ${object.apiVersion} looks like a misspelling of ${versionsOfKind.join(' or ')}
