# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: network-operator-upgrade
description: >-
  What it takes to upgrade the NVIDIA Network Operator, which supports moves within a major release
  (YY.MM) or to the next. The verdicts are model-labelled, except that for 26.7, which is AICR's.
source: >-
  Mellanox/network-operator-docs docs/release-notes.rst and life-cycle-management.rst;
  Mellanox/network-operator config/crd/bases; NVIDIA/aicr recipes/components/network-operator/upgrades.yaml
uses: [helm]
component: network-operator

upgrades:
  - from: ">=24.7.0 <24.10.0"
    to: ">=24.10.0 <24.11.0"
    verdict: manual
    summary: From 24.10 the chart does not create the NicClusterPolicy, and Multus must be 4.1.0 or later.
    stepsByDeployer:
      - steps:
          - id: own-the-policy
            description: If the chart made your NicClusterPolicy, save it as a manifest that you apply yourself.
          - &upgrade
            id: upgrade
            description: Upgrade the chart, which also upgrades the CRDs unless upgradeCRDs is off.
          - &versions
            id: update-components
            description: Write the new release's component versions in the NicClusterPolicy, and wait until it is ready.
            reason: Upgrading the chart leaves them as they are.
    references: &guides
      - https://github.com/Mellanox/network-operator-docs/blob/main/docs/release-notes.rst
      - https://github.com/Mellanox/network-operator-docs/blob/main/docs/life-cycle-management.rst
    rules:
      - id: deploy-policy
        description: From 24.10 the chart does not create a NicClusterPolicy.
        severity: warning
        match: {part: HelmValues}
        at: deployCR
        assert: chart != 'network-operator' || self != true
        message: from 24.10 the Network Operator's chart creates no NicClusterPolicy, whatever ${path} says
        help: Write the NicClusterPolicy as a manifest of its own.

  - from: ">=24.10.0 <25.1.0"
    to: ">=25.1.0 <25.2.0"
    verdict: manual
    summary: 25.1 drops Ubuntu 20.04.
    precondition: No node runs Ubuntu 20.04.
    stepsByDeployer: &plain [{steps: [*upgrade, *versions]}]
    references: *guides

  - from: ">=25.1.0 <25.4.0"
    to: ">=25.4.0 <25.5.0"
    verdict: manual
    summary: 25.4 deprecates Whereabouts in favour of NV-IPAM.
    stepsByDeployer: *plain
    references: *guides

  - from: ">=25.4.0 <25.7.0"
    to: ">=25.7.0 <25.8.0"
    verdict: manual
    summary: 25.7 removes two fields of the Spectrum-X operator.
    precondition: The MOFED driver is 5.7-0.1.2.0 or later.
    stepsByDeployer: *plain
    references: *guides
    rules:
      - id: removed-in-25-7
        description: The 25.7 CRD no longer has these fields.
        match: &policy {apiVersion: mellanox.com/*, kind: NicClusterPolicy}
        at: spec.spectrumXOperator
        each: "['spectrumXConfig', 'sriovObjNamespace']"
        assert: "!(item in self)"
        field: ${item}
        message: ${path} is removed in Network Operator 25.7
        help: Remove it.

  - from: ">=25.7.0 <25.10.0"
    to: ">=25.10.0 <25.11.0"
    verdict: manual
    summary: 25.10 removes Whereabouts, and the chart no longer installs the NIC Configuration Operator.
    stepsByDeployer:
      - steps:
          - id: leave-whereabouts
            description: Move networks that use the operator's Whereabouts to NV-IPAM.
          - id: move-nic-configuration
            description: If the chart installs the NIC Configuration Operator, ask for it in the NicClusterPolicy instead.
          - *upgrade
          - *versions
    references: *guides
    rules:
      - id: removed-in-25-10
        description: The 25.10 CRD no longer has the Whereabouts plugin.
        match: *policy
        at: spec.secondaryNetwork
        assert: "!has(self.ipamPlugin)"
        field: ipamPlugin
        message: ${path} is removed in Network Operator 25.10
        help: Move its networks to NV-IPAM, and remove it.

  - from: ">=25.10.0 <26.1.0"
    to: ">=26.1.0 <26.2.0"
    verdict: manual
    summary: 26.1 removes no field. Only the components' versions have to follow.
    stepsByDeployer: *plain
    references: *guides

  - from: ">=26.1.0 <26.4.0"
    to: ">=26.4.0 <26.5.0"
    verdict: manual
    summary: 26.4 adds the CRD NicNodePolicy, and removes no field.
    stepsByDeployer: *plain
    references: *guides

  - from: ">=26.4.0 <26.7.0"
    to: ">=26.7.0 <26.8.0"
    verdict: manual
    summary: 26.7 only adds fields. The driver and the RDMA device plugin restart on every node that has them.
    precondition: The NicClusterPolicy is ready, and you have a copy of it.
    stepsByDeployer: *plain
    references: [https://github.com/NVIDIA/aicr/blob/main/recipes/components/network-operator/upgrades.yaml]
