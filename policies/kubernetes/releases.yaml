# yaml-language-server: $schema=../../schemas/policy.json
# Written by tools/generate_schemas.py.
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The API versions that came after Kubernetes 1.25.
source: kubernetes/kubernetes, api/openapi-spec of each minor

let:
  newestDescribedRelease: "37"
  describedGroups: >-
    [
      '',
      'admissionregistration.k8s.io',
      'apiextensions.k8s.io',
      'apiregistration.k8s.io',
      'apps',
      'authentication.k8s.io',
      'authorization.k8s.io',
      'autoscaling',
      'batch',
      'certificates.k8s.io',
      'coordination.k8s.io',
      'discovery.k8s.io',
      'events.k8s.io',
      'flowcontrol.apiserver.k8s.io',
      'internal.apiserver.k8s.io',
      'lifecycle.k8s.io',
      'networking.k8s.io',
      'node.k8s.io',
      'policy',
      'rbac.authorization.k8s.io',
      'resource.k8s.io',
      'scheduling.k8s.io',
      'storage.k8s.io',
      'storagemigration.k8s.io'
    ]
  recentPrereleaseApis: >-
    [
      prerelease('admissionregistration.k8s.io/v1alpha1', ['MutatingAdmissionPolicy', 'MutatingAdmissionPolicyBinding'], 32, 99, 'admissionregistration.k8s.io/v1'),
      prerelease('admissionregistration.k8s.io/v1alpha1', ['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding'], 26, 32, 'admissionregistration.k8s.io/v1'),
      prerelease('admissionregistration.k8s.io/v1beta1', ['MutatingAdmissionPolicy', 'MutatingAdmissionPolicyBinding'], 34, 99, 'admissionregistration.k8s.io/v1'),
      prerelease('admissionregistration.k8s.io/v1beta1', ['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding'], 28, 34, 'admissionregistration.k8s.io/v1'),
      prerelease('authentication.k8s.io/v1alpha1', ['SelfSubjectReview'], 26, 32, 'authentication.k8s.io/v1'),
      prerelease('authentication.k8s.io/v1beta1', ['SelfSubjectReview'], 27, 33, 'authentication.k8s.io/v1'),
      prerelease('certificates.k8s.io/v1alpha1', ['ClusterTrustBundle'], 27, 37, 'certificates.k8s.io/v1'),
      prerelease('certificates.k8s.io/v1alpha1', ['PodCertificateRequest'], 34, 35, 'certificates.k8s.io/v1'),
      prerelease('certificates.k8s.io/v1beta1', ['ClusterTrustBundle'], 33, 99, 'certificates.k8s.io/v1'),
      prerelease('certificates.k8s.io/v1beta1', ['PodCertificateRequest'], 35, 99, 'certificates.k8s.io/v1'),
      prerelease('coordination.k8s.io/v1alpha1', ['LeaseCandidate'], 31, 32, ''),
      prerelease('coordination.k8s.io/v1alpha2', ['LeaseCandidate'], 32, 99, ''),
      prerelease('coordination.k8s.io/v1beta1', ['LeaseCandidate'], 33, 99, ''),
      prerelease('flowcontrol.apiserver.k8s.io/v1beta3', ['FlowSchema', 'PriorityLevelConfiguration'], 26, 32, 'flowcontrol.apiserver.k8s.io/v1'),
      prerelease('lifecycle.k8s.io/v1alpha1', ['Eviction', 'EvictionRequest'], 37, 99, ''),
      prerelease('networking.k8s.io/v1alpha1', ['IPAddress'], 27, 31, 'networking.k8s.io/v1'),
      prerelease('networking.k8s.io/v1alpha1', ['ServiceCIDR'], 29, 31, 'networking.k8s.io/v1'),
      prerelease('networking.k8s.io/v1beta1', ['IPAddress', 'ServiceCIDR'], 31, 37, 'networking.k8s.io/v1'),
      prerelease('resource.k8s.io/v1alpha1', ['PodScheduling', 'ResourceClass'], 26, 27, ''),
      prerelease('resource.k8s.io/v1alpha1', ['ResourceClaim', 'ResourceClaimTemplate'], 26, 27, 'resource.k8s.io/v1'),
      prerelease('resource.k8s.io/v1alpha2', ['PodSchedulingContext', 'ResourceClass'], 27, 31, ''),
      prerelease('resource.k8s.io/v1alpha2', ['ResourceClaim', 'ResourceClaimTemplate'], 27, 31, 'resource.k8s.io/v1'),
      prerelease('resource.k8s.io/v1alpha2', ['ResourceClaimParameters', 'ResourceClassParameters'], 30, 31, ''),
      prerelease('resource.k8s.io/v1alpha2', ['ResourceSlice'], 30, 31, 'resource.k8s.io/v1'),
      prerelease('resource.k8s.io/v1alpha3', ['DeviceClass', 'ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice'], 31, 34, 'resource.k8s.io/v1'),
      prerelease('resource.k8s.io/v1alpha3', ['DeviceTaintRule'], 33, 99, 'resource.k8s.io/v1'),
      prerelease('resource.k8s.io/v1alpha3', ['PodSchedulingContext'], 31, 32, ''),
      prerelease('resource.k8s.io/v1alpha3', ['ResourcePoolStatusRequest'], 36, 99, ''),
      prerelease('resource.k8s.io/v1beta1', ['DeviceClass', 'ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice'], 32, 99, 'resource.k8s.io/v1'),
      prerelease('resource.k8s.io/v1beta2', ['DeviceClass', 'ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice'], 33, 99, 'resource.k8s.io/v1'),
      prerelease('resource.k8s.io/v1beta2', ['DeviceTaintRule'], 36, 99, 'resource.k8s.io/v1'),
      prerelease('scheduling.k8s.io/v1alpha1', ['Workload'], 35, 36, ''),
      prerelease('scheduling.k8s.io/v1alpha2', ['PodGroup', 'Workload'], 36, 37, ''),
      prerelease('scheduling.k8s.io/v1alpha3', ['CompositePodGroup', 'PodGroup', 'Workload'], 37, 99, ''),
      prerelease('scheduling.k8s.io/v1beta1', ['PodGroup', 'Workload'], 37, 99, ''),
      prerelease('storage.k8s.io/v1alpha1', ['VolumeAttributesClass'], 29, 35, 'storage.k8s.io/v1'),
      prerelease('storage.k8s.io/v1beta1', ['VolumeAttributesClass'], 31, 37, 'storage.k8s.io/v1'),
      prerelease('storagemigration.k8s.io/v1alpha1', ['StorageVersionMigration'], 30, 35, 'storagemigration.k8s.io/v1'),
      prerelease('storagemigration.k8s.io/v1beta1', ['StorageVersionMigration'], 35, 99, 'storagemigration.k8s.io/v1')
    ]
  recentStableKinds: >-
    {
      'MutatingAdmissionPolicy': 36,
      'MutatingAdmissionPolicyBinding': 36,
      'ValidatingAdmissionPolicy': 30,
      'ValidatingAdmissionPolicyBinding': 30,
      'SelfSubjectReview': 28,
      'ClusterTrustBundle': 37,
      'PodCertificateRequest': 37,
      'FlowSchema': 29,
      'PriorityLevelConfiguration': 29,
      'IPAddress': 33,
      'ServiceCIDR': 33,
      'DeviceClass': 34,
      'DeviceTaintRule': 37,
      'ResourceClaim': 34,
      'ResourceClaimTemplate': 34,
      'ResourceSlice': 34,
      'VolumeAttributesClass': 34,
      'StorageVersionMigration': 37
    }
