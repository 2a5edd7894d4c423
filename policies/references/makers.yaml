# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: The Secrets and ConfigMaps that controllers make from other objects.
source: The API references of cert-manager, External Secrets, Sealed Secrets and the other projects named here

let:
  # One entry for each Secret, with its keys, or null where only the cluster knows them.
  madeSecrets: >-
    objects('external-secrets.io', 'ExternalSecret').map(maker, made(maker,
      textIn(mapIn(specOf(maker).?target).?name, nameOf(maker)),
      specOf(maker).?dataFrom.hasValue() || mapIn(specOf(maker).?target).?template.hasValue()
        || mapIn(specOf(maker).?target).?creationPolicy.orValue('Owner') != 'Owner'
      ? null : mappingsIn(specOf(maker).?data).map(entry, textIn(entry.?secretKey, ''))))
    + objects('bitnami.com', 'SealedSecret').map(maker, made(maker, nameOf(maker),
      maker.?metadata.?annotations[?'sealedsecrets.bitnami.com/patch'].hasValue() ? null
      : merge(mapIn(specOf(maker).?encryptedData), mapIn(mapIn(specOf(maker).?template).?data)).map(name, name)))
    + objects('cert-manager.io', 'Certificate').map(maker, made(maker, textIn(specOf(maker).?secretName, ''),
      specOf(maker).?keystores.hasValue() || specOf(maker).?additionalOutputFormats.hasValue()
      ? null : ['tls.crt', 'tls.key', 'ca.crt']))
    + objects('networking.k8s.io', 'Ingress').map(maker, asksForCertificate(maker),
      mappingsIn(specOf(maker).?tls).map(tls, made(maker, textIn(tls.?secretName, ''), null))).flatten()
    + objects('secrets-store.csi.x-k8s.io', 'SecretProviderClass').map(maker,
      mappingsIn(specOf(maker).?secretObjects).map(entry, made(maker, textIn(entry.?secretName, ''), null))).flatten()
    + (objects('secrets.hashicorp.com', 'VaultStaticSecret') + objects('secrets.hashicorp.com', 'VaultDynamicSecret'))
      .map(maker, made(maker, textIn(mapIn(specOf(maker).?destination).?name, ''), null))
    + objects('onepassword.com', 'OnePasswordItem').map(maker, made(maker, nameOf(maker), null))
  madeSecretsByNamespace: >-
    grouped(madeSecrets.map(secret, secret.name != '', [secret.namespace, [secret.name, secret.keys]]))
      .transformMap(space, pairs, grouped(pairs))

  # Those whose Secret usually has their own name.
  namesakeMakers: >-
    [['external-secrets.io', 'ExternalSecret'], ['bitnami.com', 'SealedSecret'], ['cert-manager.io', 'Certificate'],
    ['onepassword.com', 'OnePasswordItem']]

  # trust-manager writes a Bundle into every namespace.
  madeConfigMaps: >-
    grouped(objects('trust.cert-manager.io', 'Bundle').map(maker, [nameOf(maker), null]))

functions:
  made:
    params: [maker, name, keys]
    body: "{'namespace': namespaceOf(maker), 'name': name, 'keys': keys}"
  asksForCertificate:
    params: [ingress]
    body: >-
      mapIn(ingress.?metadata.?annotations).exists(name,
        name in ['cert-manager.io/issuer', 'cert-manager.io/cluster-issuer', 'kubernetes.io/tls-acme'])
  # From each name that will be made in a namespace to the keys that each of its makers gives it.
  madeIn:
    params: [kind, space]
    body: "kind == 'Secret' ? madeSecretsByNamespace[?space].orValue({}) : kind == 'ConfigMap' ? madeConfigMaps : {}"
