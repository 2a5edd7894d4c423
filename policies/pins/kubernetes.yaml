# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: kubernetes-pins
description: Where the tools that make and upgrade clusters keep the version of Kubernetes.

functions:
  # "v1.33.4+k3s1" and "example.com/kubelet:v1.33.4@sha256:0f" give "v1.33.4", and "1.33" gives "1.33.0".
  releaseIn:
    params: [value]
    body: >-
      cel.bind(text, type(value) == string ? value : type(value) == double ? '%.2f'.format([value]) : '',
        cel.bind(found, text.split('@')[0].find('[^/:]*$').replace('stable-', '').find('^v?1[.][0-9]+([.][0-9]+)?'),
          size(found.split('.')) == 2 ? found + '.0' : found))

pins:
  - &version
    id: talhelper
    description: The config from which talhelper makes Talos machine configs.
    match: {keys: [kubernetesVersion, clusterName, nodes]}
    at: kubernetesVersion
    when: releaseIn(self) != ''
    name: "'kubernetes:' + releaseIn(self)"
    release: object.?metadata.?name.or(object.?clusterName).orValue('')

  - <<: *version
    id: talos
    description: The kubelet's image in a Talos machine config, or in a patch of one.
    match: {keys: [machine]}
    at: machine.kubelet.image

  - <<: *version
    id: talos-kubelet
    description: The same in a document of its own.
    match: {apiVersion: v1alpha1, kind: KubeletConfig}
    at: image

  - <<: *version
    id: tuppr
    description: The version to which tuppr upgrades a Talos cluster.
    match: {apiVersion: tuppr.home-operations.com/*, kind: KubernetesUpgrade}
    at: spec.kubernetes.version

  - <<: *version
    id: kubeadm
    description: The config of kubeadm.
    match: {apiVersion: kubeadm.k8s.io/*, kind: ClusterConfiguration}

  - <<: *version
    id: upgrade-plan
    description: A Plan of the system-upgrade-controller that upgrades k3s or RKE2. Other Plans have versions of other things.
    match: {apiVersion: upgrade.cattle.io/*, kind: Plan}
    at: spec.version
    when: releaseIn(self) != '' && parent.?upgrade.?image.orValue('').matches('(k3s|rke2)-upgrade($|[:@])')

  - <<: *version
    id: eksctl
    description: The config of eksctl.
    match: {apiVersion: eksctl.io/*, kind: ClusterConfig}
    at: metadata.version  # policycheck: ignore policy/unknown-field -- eksctl has a metadata of its own

  # The rest often describe another cluster than the one that the repository deploys to.
  - <<: *version
    id: cluster-api
    description: A Cluster API cluster with a topology, or its control plane.
    match:
      - {apiVersion: cluster.x-k8s.io/*, kind: Cluster}
      - apiVersion: controlplane.cluster.x-k8s.io/*
        kind: [KubeadmControlPlane, TalosControlPlane, RKE2ControlPlane, KThreesControlPlane, AWSManagedControlPlane, AzureManagedControlPlane]
    at: [spec.topology.version, spec.version]
    fallback: true

  - <<: *version
    id: kind
    description: The image of the first node of a kind cluster.
    match: {apiVersion: kind.x-k8s.io/*, kind: Cluster}
    at: nodes.*
    when: key == 0 && self.?image.orValue('').contains('kindest/node:') && releaseIn(self.image) != ''
    name: "'kubernetes:' + releaseIn(self.image)"
    fallback: true

  - <<: *version
    id: k3d
    description: The k3s image of a k3d cluster.
    match: {apiVersion: k3d.io/*, kind: Simple}
    at: image
    fallback: true
