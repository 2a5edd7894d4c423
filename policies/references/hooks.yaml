# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: Helm hooks that need what is installed after them.
source: helm/helm, pkg/action/hooks.go and install.go

let:
  isPreInstallHook: object.?metadata.?annotations[?'helm.sh/hook'].hasValue() && runsBeforeInstall(object)

functions:
  annotationOf:
    params: [member, name]
    body: textIn(member.?metadata.?annotations[?name], '')
  runsBeforeInstall:
    params: [member]
    body: annotationOf(member, 'helm.sh/hook').contains('pre-install')
  weightOf:
    params: [hook]
    body: >-
      cel.bind(text, annotationOf(hook, 'helm.sh/hook-weight'), text.matches('^-?[0-9]{1,18}$') ? int(text) : 0)
  # Helm's usual labels are the only sign of which release an object belongs to.
  mayShareRelease:
    params: [one, other]
    body: >-
      ['app.kubernetes.io/instance', 'release'].all(label,
        size([?one.?metadata.?labels[?label], ?other.?metadata.?labels[?label]].distinct()) < 2)

rules:
  - id: hook-needs-later-object
    description: Helm waits for a pre-install hook before it makes anything else, so the hook cannot use what comes later.
    severity: warning
    match: {part: PodNeed, kind: [Job, Pod]}
    when: isPreInstallHook && target.hasValue() && !(self in standing[?targetKind].orValue([]))
    let:
      target: lookup('', targetKind, ownNamespace, self)
      needed: target.value()
    assert: >-
      isGiven(needed) || !mayShareRelease(object, needed) || annotationOf(needed, 'argocd.argoproj.io/hook') != ''
      || runsBeforeInstall(needed) && weightOf(needed) <= weightOf(object)
    message: this pre-install hook needs the ${targetKind} ${self}, which is installed after it
    help: Make the ${targetKind} a pre-install hook with a lower helm.sh/hook-weight, or run this hook at post-install.
