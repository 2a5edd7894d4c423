# case: 1.16
apiVersion: extensions/v1beta1  # expect: removed-in-1-16 "Deployment"
kind: Deployment
metadata: {name: old-0}
---
apiVersion: extensions/v1beta1  # expect: removed-in-1-16 "NetworkPolicy"
kind: NetworkPolicy
metadata: {name: old-1}
---
apiVersion: extensions/v1beta1  # expect: removed-in-1-16 "PodSecurityPolicy"
kind: PodSecurityPolicy
metadata: {name: old-2}
---
apiVersion: apps/v1beta1  # expect: removed-in-1-16 "StatefulSet"
kind: StatefulSet
metadata: {name: old-3}
---
apiVersion: apps/v1beta2  # expect: removed-in-1-16 "StatefulSet"
kind: StatefulSet
metadata: {name: old-4}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: current}
---
# case: 1.22
apiVersion: extensions/v1beta1  # expect: removed-in-1-22 "Ingress"
kind: Ingress
metadata: {name: old-0}
---
apiVersion: networking.k8s.io/v1beta1  # expect: removed-in-1-22 "Ingress"
kind: Ingress
metadata: {name: old-1}
---
apiVersion: admissionregistration.k8s.io/v1beta1  # expect: removed-in-1-22 "MutatingWebhookConfiguration"
kind: MutatingWebhookConfiguration
metadata: {name: old-2}
---
apiVersion: apiextensions.k8s.io/v1beta1  # expect: removed-in-1-22 "CustomResourceDefinition"
kind: CustomResourceDefinition
metadata: {name: old-3}
---
apiVersion: apiregistration.k8s.io/v1beta1  # expect: removed-in-1-22 "APIService"
kind: APIService
metadata: {name: old-4}
---
apiVersion: authentication.k8s.io/v1beta1  # expect: removed-in-1-22 "TokenReview"
kind: TokenReview
metadata: {name: old-5}
---
apiVersion: authorization.k8s.io/v1beta1  # expect: removed-in-1-22 "SubjectAccessReview"
kind: SubjectAccessReview
metadata: {name: old-6}
---
apiVersion: certificates.k8s.io/v1beta1  # expect: removed-in-1-22 "CertificateSigningRequest"
kind: CertificateSigningRequest
metadata: {name: old-7}
---
apiVersion: coordination.k8s.io/v1beta1  # expect: removed-in-1-22 "Lease"
kind: Lease
metadata: {name: old-8}
---
apiVersion: rbac.authorization.k8s.io/v1beta1  # expect: removed-in-1-22 "Role"
kind: Role
metadata: {name: old-9}
---
apiVersion: scheduling.k8s.io/v1beta1  # expect: removed-in-1-22 "PriorityClass"
kind: PriorityClass
metadata: {name: old-10}
---
apiVersion: storage.k8s.io/v1beta1  # expect: removed-in-1-22 "CSIDriver"
kind: CSIDriver
metadata: {name: old-11}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: current}
---
# case: 1.25
apiVersion: batch/v1beta1  # expect: removed-in-1-25 "CronJob"
kind: CronJob
metadata: {name: old-0}
---
apiVersion: discovery.k8s.io/v1beta1  # expect: removed-in-1-25 "EndpointSlice"
kind: EndpointSlice
metadata: {name: old-1}
---
apiVersion: events.k8s.io/v1beta1  # expect: removed-in-1-25 "Event"
kind: Event
metadata: {name: old-2}
---
apiVersion: node.k8s.io/v1beta1  # expect: removed-in-1-25 "RuntimeClass"
kind: RuntimeClass
metadata: {name: old-3}
---
apiVersion: policy/v1beta1  # expect: removed-in-1-25 "PodDisruptionBudget"
kind: PodDisruptionBudget
metadata: {name: old-4}
---
apiVersion: policy/v1beta1  # expect: removed-in-1-25 "PodSecurityPolicy"
kind: PodSecurityPolicy
metadata: {name: old-5}
---
apiVersion: autoscaling/v2beta1  # expect: removed-in-1-25 "HorizontalPodAutoscaler"
kind: HorizontalPodAutoscaler
metadata: {name: old-6}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: current}
---
# case: 1.26
apiVersion: autoscaling/v2beta2  # expect: removed-in-1-26 "HorizontalPodAutoscaler"
kind: HorizontalPodAutoscaler
metadata: {name: old-0}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta1  # expect: removed-in-1-26 "FlowSchema"
kind: FlowSchema
metadata: {name: old-1}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: current}
---
# case: 1.27
apiVersion: storage.k8s.io/v1beta1  # expect: removed-in-1-27 "CSIStorageCapacity"
kind: CSIStorageCapacity
metadata: {name: old-0}
---
apiVersion: resource.k8s.io/v1alpha1  # expect: removed-in-1-27 "ResourceClaim"
kind: ResourceClaim
metadata: {name: old-1}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: current}
---
# case: 1.29
apiVersion: flowcontrol.apiserver.k8s.io/v1beta2  # expect: removed-in-1-29 "FlowSchema"
kind: FlowSchema
metadata: {name: old-0}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: current}
---
# case: 1.31
apiVersion: resource.k8s.io/v1alpha2  # expect: removed-in-1-31 "ResourceClaim"
kind: ResourceClaim
metadata: {name: old-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: current}
---
# case: 1.32
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3  # expect: removed-in-1-32 "FlowSchema"
kind: FlowSchema
metadata: {name: old-0}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: current}
---
# case: 1.33
apiVersion: authentication.k8s.io/v1beta1  # expect: removed-in-1-33 "SelfSubjectReview"
kind: SelfSubjectReview
metadata: {name: old-0}
---
apiVersion: authentication.k8s.io/v1
kind: SelfSubjectReview
metadata: {name: current}
---
# case: 1.34
apiVersion: admissionregistration.k8s.io/v1beta1  # expect: removed-in-1-34 "ValidatingAdmissionPolicy"
kind: ValidatingAdmissionPolicy
metadata: {name: old-0}
---
apiVersion: resource.k8s.io/v1alpha3  # expect: removed-in-1-34 "DeviceClass"
kind: DeviceClass
metadata: {name: old-1}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: current}
---
# case: kinds that outlive the rest of their version
apiVersion: resource.k8s.io/v1alpha3
kind: DeviceTaintRule
metadata: {name: drain}
---
# case: 1.35
apiVersion: storage.k8s.io/v1alpha1  # expect: removed-in-1-35
kind: VolumeAttributesClass
metadata: {name: old-0}
---
apiVersion: storagemigration.k8s.io/v1alpha1  # expect: removed-in-1-35
kind: StorageVersionMigration
metadata: {name: old-1}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: current}
---
# case: 1.36
apiVersion: scheduling.k8s.io/v1alpha1  # expect: removed-in-1-36
kind: Workload
metadata: {name: old}
---
apiVersion: v1
kind: Pod
metadata: {name: clone}
spec:
  containers: [{name: app, image: "app:1"}]
  volumes:
    - {name: scratch, emptyDir: {}}
    - name: source
      gitRepo: {repository: "https://example.com/app.git"}  # expect: git-repo-volume
---
apiVersion: v1
kind: Service
metadata: {name: old}
spec:
  externalIPs: [192.0.2.1]  # expect: external-ips
---
apiVersion: v1
kind: Service
metadata: {name: current}
spec: {externalIPs: []}
---
# case: 1.37
apiVersion: networking.k8s.io/v1beta1  # expect: removed-in-1-37
kind: ServiceCIDR
metadata: {name: old-0}
---
apiVersion: storage.k8s.io/v1beta1  # expect: removed-in-1-37
kind: VolumeAttributesClass
metadata: {name: old-1}
---
apiVersion: certificates.k8s.io/v1alpha1  # expect: removed-in-1-37
kind: ClusterTrustBundle
metadata: {name: old-2}
---
apiVersion: scheduling.k8s.io/v1alpha2  # expect: removed-in-1-37
kind: PodGroup
metadata: {name: old-3}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: current}
