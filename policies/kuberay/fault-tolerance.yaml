# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: Fault tolerance of the head's global control store, in Redis or in RocksDB.
source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/utils/validation.go
match: {part: RayClusterSpec}

functions:
  backendOf:
    params: [cluster]
    body: cluster.?gcsFaultToleranceOptions.?backend.orValue('redis')
  usesRocksdb:
    params: [cluster]
    body: backendOf(cluster) == 'rocksdb' && takesEmbeddedStorage

rules:
  - id: ft-annotation-and-options
    description: Fault tolerance is configured by gcsFaultToleranceOptions or by the older annotation, not by both.
    requires: {kuberay-operator: ">=1.3.0"}
    at: gcsFaultToleranceOptions
    assert: clusterAnnotations[?'ray.io/ft-enabled'].orValue('') == ''
    field: $.metadata.annotations[ray.io/ft-enabled]
    message: the annotation ray.io/ft-enabled cannot be used together with gcsFaultToleranceOptions, whatever its value
    help: Remove the annotation. The options alone turn fault tolerance on.

  - id: ft-storage-namespace-annotation
    description: With gcsFaultToleranceOptions, the storage namespace is one of the options.
    requires: {kuberay-operator: ">=1.3.0"}
    at: gcsFaultToleranceOptions
    assert: clusterAnnotations[?'ray.io/external-storage-namespace'].orValue('') == ''
    field: $.metadata.annotations[ray.io/external-storage-namespace]
    message: the annotation ray.io/external-storage-namespace cannot be used together with gcsFaultToleranceOptions
    help: Move its value to gcsFaultToleranceOptions.externalStorageNamespace.

  - id: ft-redis-address-without-ft
    description: A Redis address makes Ray fault tolerant, which the operator has to know.
    requires: {kuberay-operator: ">=1.3.0"}
    at: headGroupSpec.template.spec.containers[0].env.*
    when: self.name == 'RAY_REDIS_ADDRESS' && !has(root.gcsFaultToleranceOptions)
    assert: clusterAnnotations[?'ray.io/ft-enabled'].orValue('').lowerAscii() == 'true'
    field: name
    message: the head sets RAY_REDIS_ADDRESS, but fault tolerance is not turned on
    help: >-
      Move the address to gcsFaultToleranceOptions.redisAddress.${object.kind == 'RayCronJob'
      ? ' The annotation ray.io/ft-enabled has no effect on a RayCronJob.' : ''}

  - id: ft-redis-address-env
    description: With gcsFaultToleranceOptions, the Redis address is one of the options.
    requires: {kuberay-operator: ">=1.3.0"}
    at: headGroupSpec.template.spec.containers[0].env.*
    when: has(root.gcsFaultToleranceOptions)
    assert: self.name != 'RAY_REDIS_ADDRESS'
    field: name
    message: the head cannot set RAY_REDIS_ADDRESS when the cluster has gcsFaultToleranceOptions
    help: Remove the variable, and give the address in gcsFaultToleranceOptions.redisAddress.

  - id: ft-redis-password-param
    description: With gcsFaultToleranceOptions, the Redis password is one of the options and no start parameter.
    requires: {kuberay-operator: ">=1.3.0"}
    at: headGroupSpec.rayStartParams[redis-password]
    when: has(root.gcsFaultToleranceOptions)
    assert: self == ''
    pointAt: key
    message: the head cannot set redis-password in rayStartParams when the cluster has gcsFaultToleranceOptions
    help: Remove the parameter, and give the password only in gcsFaultToleranceOptions.redisPassword.

  - id: ft-redis-password-env
    description: With gcsFaultToleranceOptions, the Redis password is one of the options and no variable.
    requires: {kuberay-operator: ">=1.3.0"}
    at: headGroupSpec.template.spec.containers[0].env.*
    when: has(root.gcsFaultToleranceOptions)
    assert: self.name != 'REDIS_PASSWORD'
    field: name
    message: the head cannot set REDIS_PASSWORD when the cluster has gcsFaultToleranceOptions
    help: Remove the variable, and give the password only in gcsFaultToleranceOptions.redisPassword.

  - id: redis-username
    description: A Redis user name can be given only in gcsFaultToleranceOptions.
    requires: {kuberay-operator: ">=1.3.0"}
    help: Move it to gcsFaultToleranceOptions.redisUsername.
    cases:
      - at: headGroupSpec.rayStartParams[redis-username]
        assert: self == ''
        pointAt: key
        message: the head cannot set redis-username in rayStartParams
      - at: headGroupSpec.template.spec.containers[0].env.*
        assert: self.name != 'REDIS_USERNAME'
        field: name
        message: the head cannot set REDIS_USERNAME

  - id: ft-redis-address-missing
    description: Fault tolerance in Redis needs the address of a Redis server.
    severity: warning
    at: gcsFaultToleranceOptions
    when: backendOf(root) == 'redis' && !has(self.storage)
    # An address in the head's env has a rule of its own.
    assert: self.?redisAddress.orValue('') != '' || headEnv(root).exists(e, e.name == 'RAY_REDIS_ADDRESS')
    field: redisAddress
    message: fault tolerance is turned on, but no Redis address is given
    help: Set redisAddress to the host and port of a Redis server.

  - id: ft-backend-immutable
    description: A cluster's state cannot move from one backend to the other.
    source: ray-project/kuberay v1.7.0, ray-operator/config/crd/bases
    operation: update
    at: gcsFaultToleranceOptions.backend
    assert: self == oldSelf || crdHasRules
    message: the fault tolerance backend cannot change from ${oldSelf} to ${self}
    help: Restore ${oldSelf}, or delete the ${object.kind} and create it again.

  - id: ft-storage-needs-rocksdb
    description: Only the rocksdb backend keeps its state on a volume.
    requires: {kuberay-operator: ">=1.7.0"}
    at: gcsFaultToleranceOptions.storage
    assert: backendOf(root) != 'redis'
    message: storage is only for the rocksdb backend, but the backend is redis
    help: Remove storage, or set backend to rocksdb.

  - id: gate-rocksdb
    description: The rocksdb backend needs the feature gate GCSFaultToleranceEmbeddedStorage.
    requires: {kuberay-operator: ">=1.7.0"}
    at: gcsFaultToleranceOptions.backend
    when: self == 'rocksdb'
    assert: takesEmbeddedStorage
    message: the rocksdb backend needs the feature gate GCSFaultToleranceEmbeddedStorage, which is off
    help: ${gateHelp('GCSFaultToleranceEmbeddedStorage')} Otherwise use Redis.

  - id: rocksdb-no-redis-fields
    description: The rocksdb backend takes none of the options for Redis.
    requires: {kuberay-operator: ">=1.7.0"}
    at: gcsFaultToleranceOptions
    when: usesRocksdb(root)
    each: "['redisAddress', 'redisUsername', 'redisPassword', 'externalStorageNamespace']"
    assert: "!(item in self) || self[item] == ''"
    field: ${item}
    pointAt: key
    message: ${item} is only for the redis backend, but the backend is rocksdb
    help: Remove ${item}, or set backend to redis.

  - id: rocksdb-claim-exclusive
    description: Storage is an existing claim, or a claim that the operator makes.
    requires: {kuberay-operator: ">=1.7.0"}
    at: gcsFaultToleranceOptions.storage
    let:
      newClaimFields: "['size', 'storageClassName', 'accessModes'].filter(name, name in self && self[name] != [])"
    when: usesRocksdb(root) && self.?claimName.orValue('') != ''
    assert: size(newClaimFields) == 0
    field: claimName
    message: claimName names an existing claim, so ${newClaimFields.join(' and ')} cannot be set
    help: Keep claimName to use that claim, or keep the others to have a new one made.

  - id: rocksdb-reserved
    description: The operator gives the head the variables and the volume that RocksDB needs.
    requires: {kuberay-operator: ">=1.7.0"}
    when: usesRocksdb(root)
    cases:
      - at: headGroupSpec.template.spec.containers[0].env.*
        assert: "!(self.name in ['RAY_gcs_storage', 'RAY_gcs_storage_path'])"
        field: name
        message: the operator sets ${self.name} itself for the rocksdb backend
        help: Remove the variable.
      - at: headGroupSpec.template.spec.containers[0].volumeMounts.*
        assert: self.name != 'gcs-storage' && self.mountPath != '/data/gcs'
        field: "${self.name == 'gcs-storage' ? 'name' : 'mountPath'}"
        message: the operator mounts gcs-storage at /data/gcs itself for the rocksdb backend
        help: Use another name and path, or give your claim in gcsFaultToleranceOptions.storage.claimName.
      - at: headGroupSpec.template.spec.volumes.*
        assert: self.name != 'gcs-storage'
        field: name
        message: the operator adds the volume gcs-storage itself for the rocksdb backend
        help: Use another name, or give your claim in gcsFaultToleranceOptions.storage.claimName.
