# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kuberay
description: The collector that sends a cluster's logs and events to the history server's storage.
source: ray-project/kuberay v1.7.0, ray-operator/controllers/ray/utils/validation.go
match: {part: RayClusterSpec}

functions:
  # Of two variables with one name, the later counts.
  collectorVariable:
    params: [collector, name]
    body: collector.?env.orValue([]).filter(e, e.name == name).reverse()[?0]
  collectorLiteral:
    params: [collector, name]
    body: collectorVariable(collector, name).?value.orValue('')
  collectorSets:
    params: [collector, name]
    body: collectorLiteral(collector, name) != '' || collectorVariable(collector, name).?valueFrom.hasValue()

rules:
  - id: gate-history-server
    description: historyServerOptions need the feature gate RayClusterHistoryServer.
    requires: {kuberay-operator: ">=1.7.0"}
    at: historyServerOptions
    assert: takesHistoryServer
    message: historyServerOptions needs the feature gate RayClusterHistoryServer, which is off
    help: ${gateHelp('RayClusterHistoryServer')} Otherwise remove historyServerOptions.

  - id: history-collector
    description: The collector has no default image.
    requires: {kuberay-operator: ">=1.7.0"}
    at: historyServerOptions
    when: takesHistoryServer
    assert: self.?collectorOptions.?image.orValue('') != ''
    field: collectorOptions.image
    message: historyServerOptions needs collectorOptions with an image
    help: Set collectorOptions.image to the image of the history server's collector.

  - id: history-reserved-env
    description: The operator tells the collector which pod and cluster it is in.
    requires: {kuberay-operator: ">=1.7.0"}
    at: historyServerOptions.collectorOptions.env.*
    when: takesHistoryServer
    assert: >-
      !(self.name in ['POD_IP', 'FQ_RAY_IP', 'RAY_CLUSTER_NAME', 'RAY_CLUSTER_NAMESPACE', 'RAY_ROLE',
      'OWNER_KIND', 'OWNER_NAME', 'EVENTS_PORT'])
    field: name
    message: the operator sets ${self.name} on the collector itself
    help: Remove the variable.

  - id: history-backend
    description: The operator must be able to read which storage the collector writes to.
    requires: {kuberay-operator: ">=1.7.0"}
    at: historyServerOptions.collectorOptions
    when: takesHistoryServer
    assert: collectorLiteral(self, 'STORAGE_BACKEND') != ''
    field: env
    message: the collector needs the variable STORAGE_BACKEND, with a literal value
    help: Give it a value such as s3, gcs, azureblob or aliyunoss. A valueFrom does not count.

  - id: history-backend-env
    description: Each storage backend needs some variables of its own.
    requires: {kuberay-operator: ">=1.7.0"}
    at: historyServerOptions.collectorOptions
    let:
      backend: collectorLiteral(self, 'STORAGE_BACKEND').lowerAscii()
      azureMode: collectorLiteral(self, 'AZURE_STORAGE_AUTH_MODE').trim().lowerAscii()
      azureChoices: >-
        azureMode == 'connection_string' ? ['AZURE_STORAGE_CONNECTION_STRING']
        : azureMode in ['workload_identity', 'default'] ? ['AZURE_STORAGE_ACCOUNT_URL']
        : ['AZURE_STORAGE_CONNECTION_STRING', 'AZURE_STORAGE_ACCOUNT_URL']
      # Each inner list is met by any one of its variables.
      needs: >-
        {
          'gcs': [['GCS_BUCKET']],
          's3': [['S3_REGION']],
          'aliyunoss': [['OSS_BUCKET'], ['OSS_ENDPOINT'], ['OSS_REGION']],
          'azureblob': [azureChoices]
        }
    when: takesHistoryServer && backend in needs
    each: needs[backend]
    assert: item.exists(name, collectorSets(self, name))
    field: env
    message: the storage backend ${backend} needs the variable ${item.join(' or ')}
    help: Add it to the collector's env, with a value or a valueFrom.

  - id: history-container-name
    description: The operator adds the collector to every pod under a fixed name.
    requires: {kuberay-operator: ">=1.7.0"}
    at: [headGroupSpec.template.spec.containers.*.name, workerGroupSpecs.*.template.spec.containers.*.name]
    when: has(root.historyServerOptions) && takesHistoryServer
    assert: self != 'ray-history-collector'
    message: the operator adds a container named ray-history-collector itself
    help: Rename this container, or remove it and configure the collector in historyServerOptions.
