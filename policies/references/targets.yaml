# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: >-
  When a reference counts as leading nowhere. Much is made outside the set, so that a target is absent is no
  evidence by itself, and all rules are warnings.
uses: [kubernetes, neighbours]

let:
  # What every namespace has.
  standing: "{'ServiceAccount': ['default'], 'ConfigMap': ['kube-root-ca.crt', 'openshift-service-ca.crt']}"
  scalableKinds: "['Deployment', 'StatefulSet']"
  removedMakers: >-
    grouped(namesakeMakers.map(maker, removedObjects(maker[0], maker[1])).flatten()
      .map(gone, [namespaceOf(gone) + '/' + nameOf(gone), true]))

functions:
  # Why a target is thought to be absent by mistake, as the end of a sentence; '' if it is there or nothing says so.
  evidenceOfAbsence:
    params: [group, kind, space, name]
    body: >-
      isThere(group, kind, space, name) ? ''
      : wasRemoved(group, kind, space, name) ? ', as this change removes it'
      : kind == 'Secret' && space + '/' + name in removedMakers ? ', as this change removes what made it'
      : size(objects(group, kind)) == 0 && size(madeIn(kind, space)) == 0 && !(kind in scalableKinds) ? ''
      : (
        [?nearestName(group, kind, space, name), ?nearest(name, madeIn(kind, space))]
          .map(near, isSlipOf(name, near), '; did you mean ' + near + '?')
        + scalableKinds.map(other, group == 'apps' && kind in scalableKinds && lookup(group, other, space, name).hasValue(),
          ', but there is a ' + other + ' of that name')
      )[?0].orValue('')
  isThere:
    params: [group, kind, space, name]
    body: >-
      lookup(group, kind, space, name).hasValue() || name in standing[?kind].orValue([]) || name in madeIn(kind, space)

  # Whether a near miss is a slip of the hand, and not a sibling such as db-2 of db-1, or db-ro of db-rw.
  # Only the words that differ count, so that a long common prefix does not make two names alike.
  isSlipOf:
    params: [written, near]
    body: >-
      cel.bind(one, wordsOnlyIn(written, near), cel.bind(other, wordsOnlyIn(near, written),
        !written.matches('[$<{]') && (
          one.lowerAscii() == other.lowerAscii()
          || !differOnlyInDigits(one, other) && nearest(one, [other]).hasValue()
          && (size(one) > 3 || size(other) > 3 || one.split('').sort() == other.split('').sort()))))
  differOnlyInDigits:
    params: [one, other]
    body: one.findAll('[^0-9]+').join() == other.findAll('[^0-9]+').join()
  wordsOnlyIn:
    params: [text, other]
    body: cel.bind(shared, other.findAll('[^-_./]+'), text.findAll('[^-_./]+').filter(word, !(word in shared)).join())
