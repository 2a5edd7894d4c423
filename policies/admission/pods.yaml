# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: engines
description: The Pod that a controller makes of a template, on which the policies for Pods are run.
source: kubernetes/kubernetes, pkg/controller

let:
  # What stands between an object and its pods, and the hash or time in its name.
  podOwner: >-
    {
      'Deployment': {'apiVersion': 'apps/v1', 'kind': 'ReplicaSet', 'name': nameOf(object) + '-xxxxxxxxxx'},
      'Rollout': {'apiVersion': 'apps/v1', 'kind': 'ReplicaSet', 'name': nameOf(object) + '-xxxxxxxxxx'},
      'CronJob': {'apiVersion': 'batch/v1', 'kind': 'Job', 'name': nameOf(object) + '-00000000'}
    }[?object.kind].orValue({'apiVersion': object.apiVersion, 'kind': object.kind, 'name': nameOf(object)})
  addedLabels: >-
    {
      'Deployment': {'pod-template-hash': 'xxxxxxxxxx'},
      'DaemonSet': {'controller-revision-hash': 'xxxxxxxxxx', 'pod-template-generation': '1'},
      'StatefulSet': {
        'controller-revision-hash': podOwner.name + '-xxxxxxxxxx',
        'statefulset.kubernetes.io/pod-name': podOwner.name + '-0',
        'apps.kubernetes.io/pod-index': '0'
      },
      'CronJob': jobLabels,
      'Job': jobLabels
    }[?object.kind].orValue({})
  jobLabels: >-
    {
      'job-name': podOwner.name, 'batch.kubernetes.io/job-name': podOwner.name,
      'controller-uid': '0', 'batch.kubernetes.io/controller-uid': '0'
    }
  claimVolumes: >-
    object.kind != 'StatefulSet' ? [] : mappingsIn(specOf(object).?volumeClaimTemplates).map(claim,
      {'name': nameOf(claim), 'persistentVolumeClaim': {'claimName': nameOf(claim) + '-' + nameOf(object) + '-0'}})

functions:
  podFrom:
    params: [metadata, spec]
    body: >-
      {
        'apiVersion': 'v1',
        'kind': 'Pod',
        'metadata': {
          ?'name': object.kind == 'StatefulSet' ? optional.of(podOwner.name + '-0') : optional.none(),
          'generateName': podOwner.name + '-',
          'namespace': ownNamespace,
          'labels': merge(mapIn(metadata.?labels), addedLabels),
          'annotations': mapIn(metadata.?annotations),
          'ownerReferences': [merge(podOwner, {'uid': '0', 'controller': true})]
        },
        'spec': merge(merge({'serviceAccountName': 'default'}, spec),
          size(claimVolumes) == 0 ? {} : {'volumes': claimVolumes + mappingsIn(spec.?volumes)})
      }

parts:
  PodOfTemplate:
    - part: PodSpec
      when: type(self) == map && object.kind != 'Pod'
      let:
        madePod: "podFrom(path.endsWith('.spec') ? mapIn(parent.?metadata) : {}, self)"
