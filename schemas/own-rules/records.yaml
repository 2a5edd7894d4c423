# The faults of upgrade records. Each example is a policy without its header.

record/record-shape:
  description: A record has no unknown field, no missing one, and a verdict of safe, manual or blocked.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: fine
        verifiedBy: The release notes.
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/range-syntax:
  description: A range is one or two comparisons with full versions.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/range-empty:
  description: A range has a version in it.
  bad: |
    component: widget
    upgrades:
      - from: ">1.9.0 <1.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    component: widget
    upgrades:
      - from: ">1.0.0 <1.9.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/to-bounded:
  description: The range `to` has a floor and a ceiling.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: ">=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: ">=2.0.0 <=2.1.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/forward-only:
  description: The range `from` ends below the floor of `to`.
  bad: |
    component: widget
    upgrades:
      - from: "<3.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/from-gap:
  description: The `from` ranges leave no hole below the version that you ship.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
      - from: ">=2.5.0 <3.0.0"
        to: "=3.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
      - from: ">=2.0.0 <3.0.0"
        to: "=3.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/distinct-boundaries:
  description: Transitions with one floor share no starting version.
  bad: |
    component: widget
    upgrades:
      - from: "<1.5.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
      - from: ">=1.0.0 <2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    component: widget
    upgrades:
      - from: "<1.5.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
      - from: ">=1.5.0 <2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/safe-evidence:
  description: A safe verdict says what was read or run.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/safe-no-steps:
  description: A safe move has no steps.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
        stepsByDeployer: [{steps: [{id: back-up, description: Back up.}]}]
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/steps-required:
  description: A manual or blocked move has steps.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: manual
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: manual
        stepsByDeployer: [{steps: [{id: back-up, description: Back up.}]}]

record/step-ids:
  description: The steps of one group have different ids.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: manual
        stepsByDeployer:
          - steps: [{id: back-up, description: Back up.}, {id: back-up, description: Apply.}]
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: manual
        stepsByDeployer:
          - steps: [{id: back-up, description: Back up.}, {id: apply, description: Apply.}]

record/deployer-groups:
  description: Each deployer is in exactly one group of steps.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: manual
        stepsByDeployer:
          - {deployers: [flux], steps: [{id: back-up, description: Back up.}]}
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: manual
        stepsByDeployer:
          - {deployers: [flux], steps: [{id: back-up, description: Back up.}]}
          - {steps: [{id: back-up, description: Back up.}]}

record/reversible-notes:
  description: A reversible move says how to go back.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
        reversible: true
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
        reversible: true
        reversibleNotes: Install the old chart again.

record/hook-shape:
  description: A hook is pre-upgrade or post-upgrade, with a file under manifests/migrations/.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
        hooks: [{phase: before, file: manifests/migrations/move.yaml}]
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
        hooks: [{phase: pre-upgrade, file: manifests/migrations/move.yaml}]

record/safe-within-pin:
  description: No safe verdict reaches past the version that you ship.
  bad: |
    # with --component widget=2.0.0
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: ">=2.0.0 <=2.1.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    # with --component widget=2.0.0
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/from-reaches-pin:
  description: The highest `from` reaches the version that you ship.
  bad: |
    # with --component widget=3.0.0
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    # with --component widget=2.0.0
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/one-per-component:
  description: Only one of your documents has a component's record.
  bad: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
    ---
    component: widget
    upgrades:
      - from: ">=2.0.0 <3.0.0"
        to: "=3.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
  good: |
    component: widget
    upgrades:
      - from: "<2.0.0"
        to: "=2.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.
      - from: ">=2.0.0 <3.0.0"
        to: "=3.0.0"
        summary: A new release.
        verdict: safe
        verifiedBy: The release notes.

record/missing-file:
  description: A file of records that a registry names exists.
  bad: |
    # In a registry, beside a folder that holds upgrades/widget.yaml:
    upgrades: {file: upgrades/widgte.yaml}
  good: |
    # In a registry, beside a folder that holds upgrades/widget.yaml:
    upgrades: {file: upgrades/widget.yaml}

record/pin-format:
  description: The paths and the CEL of a pin format are valid.
  bad: |
    pins:
      - {id: apps, match: {kind: Apps}, at: items.*, name: self.name +, version: version}
  good: |
    pins:
      - {id: apps, match: {kind: Apps}, at: items.*, name: self.name, version: version}
