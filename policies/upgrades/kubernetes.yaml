# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes-upgrade
description: >-
  Kubernetes is upgraded one minor release at a time. The records know the APIs that each release
  removes, and from 1.35 a few of its other changes. The verdicts are model-labelled.
source: kubernetes/website content/en/docs/reference/using-api/deprecation-guide.md and content/en/releases/version-skew-policy.md; the lifecycle data of kubernetes/api; kubernetes/kubernetes CHANGELOG/; kubernetes/enhancements
yieldsTo: kubernetes
component: kubernetes

# The ends carry -0 because a vendor's build, such as 1.33.0-gke.1, sorts below 1.33.0.
upgrades:
  - from: ">=1.15.0-0 <1.16.0-0"
    to: ">=1.16.0-0 <1.17.0-0"
    verdict: manual
    summary: 1.16 stops serving the beta versions of workloads and NetworkPolicy, and PodSecurityPolicy in extensions.
    stepsByDeployer: &with-removals
      - steps:
          - &removed
            id: leave-removed-apis
            description: Move manifests and clients off the API versions that this release removes.
          - &notes
            id: read-release-notes
            description: Read the release's upgrade notes.
            reason: These records know its removed APIs, but not all its other changes.
          - &upgrade
            id: upgrade
            description: Upgrade every API server, and then the nodes.
            reason: A kubelet may not be newer than an API server, and API servers may be only one minor release apart.
    references: &guides
      - https://github.com/kubernetes/website/blob/main/content/en/docs/reference/using-api/deprecation-guide.md
      - https://kubernetes.io/releases/version-skew-policy/
    rules:
      - id: removed-in-1-16
        description: Kubernetes 1.16 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.16 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: extensions/*, kind: [Deployment, DaemonSet, ReplicaSet]}
            assert: self != 'extensions/v1beta1'
            help: Use apps/v1.
          - match: {apiVersion: extensions/*, kind: NetworkPolicy}
            assert: self != 'extensions/v1beta1'
            help: Use networking.k8s.io/v1.
          - match: {apiVersion: extensions/*, kind: PodSecurityPolicy}
            assert: self != 'extensions/v1beta1'
            help: Use policy/v1beta1, which lasts until 1.25.
          - match: {apiVersion: apps/*}
            assert: self != 'apps/v1beta1'
            help: Use apps/v1.
          - match: {apiVersion: apps/*}
            assert: self != 'apps/v1beta2'
            help: Use apps/v1.

  - from: ">=1.16.0-0 <1.17.0-0"
    to: ">=1.17.0-0 <1.18.0-0"
    <<: &plain
      verdict: manual
      summary: No stable or beta API is known to be removed in this release.
      stepsByDeployer: [{steps: [*notes, *upgrade]}]
      references: *guides

  - from: ">=1.17.0-0 <1.18.0-0"
    to: ">=1.18.0-0 <1.19.0-0"
    <<: *plain

  - from: ">=1.18.0-0 <1.19.0-0"
    to: ">=1.19.0-0 <1.20.0-0"
    <<: *plain

  - from: ">=1.19.0-0 <1.20.0-0"
    to: ">=1.20.0-0 <1.21.0-0"
    <<: *plain

  - from: ">=1.20.0-0 <1.21.0-0"
    to: ">=1.21.0-0 <1.22.0-0"
    <<: *plain

  - from: ">=1.21.0-0 <1.22.0-0"
    to: ">=1.22.0-0 <1.23.0-0"
    verdict: manual
    summary: 1.22 stops serving many v1beta1 APIs, among them Ingress, CRDs, webhook configurations and RBAC.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-22
        description: Kubernetes 1.22 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.22 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: extensions/*, kind: Ingress}
            assert: self != 'extensions/v1beta1'
            help: Use networking.k8s.io/v1.
          - match: {apiVersion: networking.k8s.io/*, kind: [Ingress, IngressClass]}
            assert: self != 'networking.k8s.io/v1beta1'
            help: Use networking.k8s.io/v1.
          - match: {apiVersion: admissionregistration.k8s.io/*, kind: [MutatingWebhookConfiguration, ValidatingWebhookConfiguration]}
            assert: self != 'admissionregistration.k8s.io/v1beta1'
            help: Use admissionregistration.k8s.io/v1.
          - match: {apiVersion: apiextensions.k8s.io/*, kind: CustomResourceDefinition}
            assert: self != 'apiextensions.k8s.io/v1beta1'
            help: Use apiextensions.k8s.io/v1.
          - match: {apiVersion: apiregistration.k8s.io/*, kind: APIService}
            assert: self != 'apiregistration.k8s.io/v1beta1'
            help: Use apiregistration.k8s.io/v1.
          - match: {apiVersion: authentication.k8s.io/*, kind: TokenReview}
            assert: self != 'authentication.k8s.io/v1beta1'
            help: Use authentication.k8s.io/v1.
          - match: {apiVersion: authorization.k8s.io/*}
            assert: self != 'authorization.k8s.io/v1beta1'
            help: Use authorization.k8s.io/v1.
          - match: {apiVersion: certificates.k8s.io/*, kind: CertificateSigningRequest}
            assert: self != 'certificates.k8s.io/v1beta1'
            help: Use certificates.k8s.io/v1.
          - match: {apiVersion: coordination.k8s.io/*, kind: Lease}
            assert: self != 'coordination.k8s.io/v1beta1'
            help: Use coordination.k8s.io/v1.
          - match: {apiVersion: rbac.authorization.k8s.io/*}
            assert: self != 'rbac.authorization.k8s.io/v1beta1'
            help: Use rbac.authorization.k8s.io/v1.
          - match: {apiVersion: scheduling.k8s.io/*, kind: PriorityClass}
            assert: self != 'scheduling.k8s.io/v1beta1'
            help: Use scheduling.k8s.io/v1.
          - match: {apiVersion: storage.k8s.io/*, kind: [CSIDriver, CSINode, StorageClass, VolumeAttachment]}
            assert: self != 'storage.k8s.io/v1beta1'
            help: Use storage.k8s.io/v1.

  - from: ">=1.22.0-0 <1.23.0-0"
    to: ">=1.23.0-0 <1.24.0-0"
    <<: *plain

  - from: ">=1.23.0-0 <1.24.0-0"
    to: ">=1.24.0-0 <1.25.0-0"
    <<: *plain

  - from: ">=1.24.0-0 <1.25.0-0"
    to: ">=1.25.0-0 <1.26.0-0"
    verdict: manual
    summary: 1.25 stops serving PodSecurityPolicy, and beta versions of CronJob, PodDisruptionBudget, HorizontalPodAutoscaler and others.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-25
        description: Kubernetes 1.25 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.25 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: batch/*, kind: CronJob}
            assert: self != 'batch/v1beta1'
            help: Use batch/v1.
          - match: {apiVersion: discovery.k8s.io/*, kind: EndpointSlice}
            assert: self != 'discovery.k8s.io/v1beta1'
            help: Use discovery.k8s.io/v1.
          - match: {apiVersion: events.k8s.io/*, kind: Event}
            assert: self != 'events.k8s.io/v1beta1'
            help: Use events.k8s.io/v1.
          - match: {apiVersion: node.k8s.io/*, kind: RuntimeClass}
            assert: self != 'node.k8s.io/v1beta1'
            help: Use node.k8s.io/v1.
          - match: {apiVersion: policy/*, kind: PodDisruptionBudget}
            assert: self != 'policy/v1beta1'
            help: Use policy/v1.
          - match: {apiVersion: policy/*, kind: PodSecurityPolicy}
            assert: self != 'policy/v1beta1'
            help: Remove it. No version of this kind is left.
          - match: {apiVersion: autoscaling/*, kind: HorizontalPodAutoscaler}
            assert: self != 'autoscaling/v2beta1'
            help: Use autoscaling/v2.

  - from: ">=1.25.0-0 <1.26.0-0"
    to: ">=1.26.0-0 <1.27.0-0"
    verdict: manual
    summary: 1.26 stops serving autoscaling/v2beta2 and v1beta1 of flow control.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-26
        description: Kubernetes 1.26 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.26 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: autoscaling/*, kind: HorizontalPodAutoscaler}
            assert: self != 'autoscaling/v2beta2'
            help: Use autoscaling/v2.
          - match: {apiVersion: flowcontrol.apiserver.k8s.io/*, kind: [FlowSchema, PriorityLevelConfiguration]}
            assert: self != 'flowcontrol.apiserver.k8s.io/v1beta1'
            help: Use v1beta2, which lasts until 1.29.

  - from: ">=1.26.0-0 <1.27.0-0"
    to: ">=1.27.0-0 <1.28.0-0"
    verdict: manual
    summary: 1.27 stops serving v1beta1 of CSIStorageCapacity and resource.k8s.io/v1alpha1.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-27
        description: Kubernetes 1.27 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.27 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: storage.k8s.io/*, kind: CSIStorageCapacity}
            assert: self != 'storage.k8s.io/v1beta1'
            help: Use storage.k8s.io/v1.
          - match: {apiVersion: resource.k8s.io/*}
            assert: self != 'resource.k8s.io/v1alpha1'
            help: Rewrite it for the version that the target serves. From 1.34 that is resource.k8s.io/v1.

  - from: ">=1.27.0-0 <1.28.0-0"
    to: ">=1.28.0-0 <1.29.0-0"
    <<: *plain

  - from: ">=1.28.0-0 <1.29.0-0"
    to: ">=1.29.0-0 <1.30.0-0"
    verdict: manual
    summary: 1.29 stops serving v1beta2 of flow control.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-29
        description: Kubernetes 1.29 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.29 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: flowcontrol.apiserver.k8s.io/*, kind: [FlowSchema, PriorityLevelConfiguration]}
            assert: self != 'flowcontrol.apiserver.k8s.io/v1beta2'
            help: Use v1beta3, which lasts until 1.32, or v1 after the upgrade.

  - from: ">=1.29.0-0 <1.30.0-0"
    to: ">=1.30.0-0 <1.31.0-0"
    <<: *plain

  - from: ">=1.30.0-0 <1.31.0-0"
    to: ">=1.31.0-0 <1.32.0-0"
    verdict: manual
    summary: 1.31 stops serving resource.k8s.io/v1alpha2.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-31
        description: Kubernetes 1.31 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.31 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: resource.k8s.io/*}
            assert: self != 'resource.k8s.io/v1alpha2'
            help: Rewrite it for the version that the target serves. From 1.34 that is resource.k8s.io/v1.

  - from: ">=1.31.0-0 <1.32.0-0"
    to: ">=1.32.0-0 <1.33.0-0"
    verdict: manual
    summary: 1.32 stops serving v1beta3 of flow control.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-32
        description: Kubernetes 1.32 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.32 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: flowcontrol.apiserver.k8s.io/*, kind: [FlowSchema, PriorityLevelConfiguration]}
            assert: self != 'flowcontrol.apiserver.k8s.io/v1beta3'
            help: Use flowcontrol.apiserver.k8s.io/v1.

  - from: ">=1.32.0-0 <1.33.0-0"
    to: ">=1.33.0-0 <1.34.0-0"
    verdict: manual
    summary: 1.33 stops serving v1beta1 of SelfSubjectReview.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-33
        description: Kubernetes 1.33 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.33 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: authentication.k8s.io/*, kind: SelfSubjectReview}
            assert: self != 'authentication.k8s.io/v1beta1'
            help: Use authentication.k8s.io/v1.

  - from: ">=1.33.0-0 <1.34.0-0"
    to: ">=1.34.0-0 <1.35.0-0"
    verdict: manual
    summary: 1.34 stops serving v1beta1 of ValidatingAdmissionPolicy, and most of resource.k8s.io/v1alpha3.
    stepsByDeployer: *with-removals
    references: *guides
    rules:
      - id: removed-in-1-34
        description: Kubernetes 1.34 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.34 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: admissionregistration.k8s.io/*, kind: [ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding]}
            assert: self != 'admissionregistration.k8s.io/v1beta1'
            help: Use admissionregistration.k8s.io/v1.
          - match: {apiVersion: resource.k8s.io/*, kind: [DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice]}
            assert: self != 'resource.k8s.io/v1alpha3'
            help: Use resource.k8s.io/v1 after the upgrade.

  - from: ">=1.34.0-0 <1.35.0-0"
    to: ">=1.35.0-0 <1.36.0-0"
    verdict: manual
    summary: From 1.35 the kubelet does not start on cgroup v1, or with the flag --pod-infra-container-image.
    stepsByDeployer:
      - steps:
          - *removed
          - id: leave-cgroup-v1
            description: "Move nodes to cgroup v2, or set failCgroupV1: false in their kubelet's config."
          - id: drop-kubelet-flag
            description: Remove --pod-infra-container-image from the flags that you give to the kubelet.
          - *notes
          - *upgrade
    references: [https://github.com/kubernetes/kubernetes/blob/master/CHANGELOG/CHANGELOG-1.35.md]
    rules:
      - id: removed-in-1-35
        description: Kubernetes 1.35 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.35 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: storage.k8s.io/*, kind: VolumeAttributesClass}
            assert: self != 'storage.k8s.io/v1alpha1'
            help: Use storage.k8s.io/v1.
          - match: {apiVersion: storagemigration.k8s.io/*, kind: StorageVersionMigration}
            assert: self != 'storagemigration.k8s.io/v1alpha1'
            help: Use storagemigration.k8s.io/v1beta1 after the upgrade.

  - from: ">=1.35.0-0 <1.36.0-0"
    to: ">=1.36.0-0 <1.37.0-0"
    verdict: manual
    summary: 1.36 turns gitRepo volumes off for good, deprecates a Service's externalIPs, and stops serving scheduling.k8s.io/v1alpha1.
    stepsByDeployer: *with-removals
    references:
      - https://github.com/kubernetes/enhancements/issues/5040
      - https://github.com/kubernetes/enhancements/issues/5707
    rules:
      - id: removed-in-1-36
        description: Kubernetes 1.36 does not serve this API version.
        match: {apiVersion: scheduling.k8s.io/*}
        at: apiVersion
        assert: self != 'scheduling.k8s.io/v1alpha1'
        message: Kubernetes 1.36 does not serve ${object.kind} as ${self}
        help: Rewrite it for the version that the target serves.

      - id: git-repo-volume
        description: From 1.36 no feature gate brings gitRepo volumes back.
        match: {part: PodSpec}
        at: volumes.*
        assert: "!has(self.gitRepo)"
        field: gitRepo
        message: the kubelet of Kubernetes 1.36 does not run a pod with a gitRepo volume
        help: Clone into an emptyDir from an init container.

      - id: external-ips
        description: 1.36 deprecates externalIPs, which still works.
        severity: warning
        match: {apiVersion: v1, kind: Service}
        at: spec
        assert: size(self.?externalIPs.orValue([])) == 0
        field: externalIPs
        message: Kubernetes 1.36 deprecates ${path}
        help: Plan a move to a Service of type LoadBalancer, or to a Gateway.

  - from: ">=1.36.0-0 <1.37.0-0"
    to: ">=1.37.0-0 <1.38.0-0"
    verdict: manual
    summary: 1.37 stops serving v1beta1 of IPAddress, ServiceCIDR and VolumeAttributesClass, and labels volumes for SELinux as it mounts them.
    stepsByDeployer:
      - steps:
          - *removed
          - id: delete-scheduling-objects
            description: Delete all objects of scheduling.k8s.io/v1alpha2.
          - id: review-selinux
            description: >-
              On nodes with SELinux, give seLinuxChangePolicy: Recursive to pods that share a volume but
              differ in their label or in being privileged.
            reason: Otherwise only one of them can start.
          - id: keep-event-limit
            description: Where a kubelet's eventRecordQPS is 0, write 50 to keep the limit.
            reason: 0 now means no limit.
          - *notes
          - *upgrade
    references: [https://github.com/kubernetes/kubernetes/blob/master/CHANGELOG/CHANGELOG-1.37.md]
    rules:
      - id: removed-in-1-37
        description: Kubernetes 1.37 does not serve these API versions.
        at: apiVersion
        message: Kubernetes 1.37 does not serve ${object.kind} as ${self}
        cases:
          - match: {apiVersion: networking.k8s.io/*, kind: [IPAddress, ServiceCIDR]}
            assert: self != 'networking.k8s.io/v1beta1'
            help: Use networking.k8s.io/v1.
          - match: {apiVersion: storage.k8s.io/*, kind: VolumeAttributesClass}
            assert: self != 'storage.k8s.io/v1beta1'
            help: Use storage.k8s.io/v1.
          - match: {apiVersion: certificates.k8s.io/*, kind: ClusterTrustBundle}
            assert: self != 'certificates.k8s.io/v1alpha1'
            help: Use certificates.k8s.io/v1 after the upgrade.
          - match: {apiVersion: scheduling.k8s.io/*}
            assert: self != 'scheduling.k8s.io/v1alpha2'
            help: Delete it before the upgrade, and rewrite it for the version that the target serves.
