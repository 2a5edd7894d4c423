# yaml-language-server: $schema=../../schemas/policy.json
apiVersion: policycheck/v1
kind: Policy
name: dra-driver-upgrade
description: >-
  What it takes to upgrade the NVIDIA DRA driver, whose chart was renamed and renumbered after 25.12.0.
  The verdict for 0.5.1 is AICR's; the others are model-labelled.
source: kubernetes-sigs/dra-driver-nvidia-gpu site/content/docs/upgrade.md
component: dra-driver-nvidia-gpu
aliases: [nvidia-dra-driver-gpu]

needs:
  - versions: ">=0.0.0"
    components: {kubernetes: ">=1.32.0-0"}
    reason: Its chart refuses an older cluster.

# By version order 25.12.0 to 0.4.0 is a downgrade, so no transition can describe it.
replaces:
  component: nvidia-dra-driver-gpu
  versions: ">=25.0.0"
  verdict: manual
  summary: >-
    After 25.12.0 the chart nvidia-dra-driver-gpu became dra-driver-nvidia-gpu, starting again at
    0.4.0. The steps were written for that move. It cannot be undone: the checkpoint format changed,
    and numNodes became optional.
  stepsByDeployer:
    - steps:
        - id: apply-crds
          description: Apply both ComputeDomain CRDs of the new release.
        - id: upgrade-in-place
          description: Upgrade the existing release, with an explicit version and the value nameOverride=nvidia-dra-driver-gpu.
          reason: Without the override, the renamed chart installs duplicates.
        - id: verify-claims
          description: Check that every ResourceClaim is still allocated and reserved.

upgrades:
  - from: ">=0.4.0 <0.4.1"
    to: "=0.4.1"
    verdict: safe
    verifiedBy: Upstream's upgrade guide, whose only step is helm upgrade.
    summary: A patch release.
    references: &guide
      - https://github.com/kubernetes-sigs/dra-driver-nvidia-gpu/blob/main/site/content/docs/upgrade.md

  - from: ">=0.4.1 <0.5.0"
    to: ">=0.5.0 <0.6.0"
    verdict: safe
    verifiedBy: Upstream's upgrade guide, by which the default configuration needs no migration.
    summary: >-
      Nothing to do with unchanged values. Before you change the mode or the isolation of IMEX, drain
      and delete your ComputeDomains.
    references: *guide

  - from: ">=0.5.0 <0.5.1"
    to: "=0.5.1"
    verdict: safe
    verifiedBy: A live upgrade with unchanged values, which NVIDIA/aicr reports.
    summary: A patch release with identical CRDs.
