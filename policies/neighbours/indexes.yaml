# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: neighbours
description: What rules across objects share, to find an object's neighbours without going through the whole set.

let:
  ownNamespace: namespaceOf(object)
  ownIdentity: identityOf(object)
  # An object that names no namespace may be sent to any, so what holds for `default` is only a guess.
  statesNamespace: object.?metadata.?namespace.hasValue()

functions:
  nameOf:
    params: [member]
    body: textIn(member.?metadata.?name, '')
  namespaceOf:
    params: [member]
    body: textIn(member.?metadata.?namespace, 'default')
  identityOf:
    params: [member]
    body: member.kind + ' ' + namespaceOf(member) + '/' + nameOf(member)

  # A kind without a schema may hold anything, and one odd object must not stop the rules for the others.
  textIn:
    params: [field, fallback]
    body: "type(field.orValue(null)) == string && field.value() != '' ? field.value() : fallback"
  mappingsIn:
    params: [field]
    body: "type(field.orValue(null)) == list ? field.value().filter(entry, type(entry) == map) : []"
  mapIn:
    params: [field]
    body: "type(field.orValue(null)) == map ? field.value() : {}"
  specOf:
    params: [member]
    body: mapIn(member.?spec)

  # From pairs of a text and a value, a map from each text to its values, in their order.
  grouped:
    params: [pairs]
    body: >-
      cel.bind(sorted, pairs.sortBy(pair, pair[0]),
        cel.bind(starts, sorted.transformList(i, pair, i == 0 || sorted[i - 1][0] != pair[0], i),
          starts.transformMapEntry(n, start,
            {sorted[start][0]: sorted.slice(start, starts[?n + 1].orValue(size(sorted))).map(pair, pair[1])})))
  byNamespace:
    params: [members]
    body: grouped(members.map(member, [namespaceOf(member), member]))
  # A set may hold several objects of one name, as variants for different clusters or as unrelated examples.
  byIdentity:
    params: [members]
    body: grouped(members.map(member, [identityOf(member), member]))
