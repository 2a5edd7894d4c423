# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: references
description: The fields that name another object. Each place is the name, and its `let` says of what.

let:
  targetGroup: "''"
  targetKind: "''"
  targetNamespace: ownNamespace

parts:
  # What a pod cannot start without, as the mapping that holds the name.
  ConfigSource:
    - part: Container
      at: [env.*.valueFrom.configMapKeyRef, envFrom.*.configMapRef]
      when: &required "!self.?optional.orValue(false)"
      let: &configMap {targetKind: "'ConfigMap'"}
    - part: Container
      at: [env.*.valueFrom.secretKeyRef, envFrom.*.secretRef]
      when: *required
      let: &secret {targetKind: "'Secret'"}
    - {part: Volume, at: [configMap, projected.sources.*.configMap], when: *required, let: *configMap}
    - {part: Volume, at: [secret, projected.sources.*.secret], when: *required, let: *secret}

  PodNeed:
    - {part: ConfigSource, at: name|secretName}
    - {part: PodSpec, at: serviceAccountName, let: {targetKind: "'ServiceAccount'"}}
    - {part: Volume, at: persistentVolumeClaim.claimName, let: {targetKind: "'PersistentVolumeClaim'"}}

  # A mapping with the name of a Service, and with the port that `targetPort` gives, or null.
  ServiceBackend:
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      at: [spec.defaultBackend.service, spec.rules.*.http.paths.*.backend.service]
      let: {targetPort: "dyn(self.?port.?number).or(self.?port.?name).orValue(null)"}
    - apiVersion: gateway.networking.k8s.io/*
      kind: &routes [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
      at: spec.rules.*.backendRefs.*
      when: type(self) == map && textIn(self.?kind, 'Service') == 'Service' && textIn(self.?group, '') == ''
      let: {targetNamespace: "textIn(self.?namespace, ownNamespace)", targetPort: "self.?port.orValue(null)"}
    - apiVersion: admissionregistration.k8s.io/v1
      kind: [ValidatingWebhookConfiguration, MutatingWebhookConfiguration]
      at: webhooks.*.clientConfig.service
      let: {targetNamespace: "textIn(self.?namespace, 'default')", targetPort: "self.?port.orValue(443)"}

  TargetName:
    - {part: PodNeed}
    - {part: PodSpec, at: imagePullSecrets.*.name, let: *secret}
    - part: PodSpec
      at: runtimeClassName
      let: {targetGroup: "'node.k8s.io'", targetKind: "'RuntimeClass'", targetNamespace: "''"}
    - part: PodSpec
      at: priorityClassName
      let: {targetGroup: "'scheduling.k8s.io'", targetKind: "'PriorityClass'", targetNamespace: "''"}
    - {part: ServiceBackend, at: name, let: &service {targetKind: "'Service'"}}
    - {apiVersion: apps/v1, kind: StatefulSet, at: spec.serviceName, let: *service}
    - {apiVersion: networking.k8s.io/v1, kind: Ingress, at: spec.tls.*.secretName, let: *secret}
    - apiVersion: gateway.networking.k8s.io/*
      kind: *routes
      at: spec.parentRefs.*.name
      when: textIn(parent.?kind, 'Gateway') == 'Gateway'
      let:
        targetGroup: "'gateway.networking.k8s.io'"
        targetKind: "'Gateway'"
        targetNamespace: textIn(parent.?namespace, ownNamespace)
    - apiVersion: autoscaling/*
      kind: HorizontalPodAutoscaler
      at: spec.scaleTargetRef.name
      let: &scaled
        targetGroup: textIn(parent.?apiVersion, 'apps/v1').find('^.*/').replace('/', '')
        targetKind: textIn(parent.?kind, 'Deployment')
    - {apiVersion: keda.sh/*, kind: ScaledObject, at: spec.scaleTargetRef.name, let: *scaled}
    - {apiVersion: autoscaling.k8s.io/*, kind: VerticalPodAutoscaler, at: spec.targetRef.name, let: *scaled}
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: &bindings [RoleBinding, ClusterRoleBinding]
      at: subjects.*.name
      when: parent.?kind.orValue('') == 'ServiceAccount'
      let: {targetKind: "'ServiceAccount'", targetNamespace: "textIn(parent.?namespace, ownNamespace)"}
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: *bindings
      at: roleRef.name
      let:
        targetGroup: "'rbac.authorization.k8s.io'"
        targetKind: textIn(parent.?kind, 'Role')
        targetNamespace: "parent.?kind.orValue('') == 'Role' ? ownNamespace : ''"
