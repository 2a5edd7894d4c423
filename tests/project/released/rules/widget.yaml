apiVersion: policycheck/v1
kind: Policy
name: widget
component: widget
upgrades:
  - from: ">=1.0.0 <2.0.0"
    to: ">=2.0.0 <=2.1.0"
    verdict: manual
    summary: The store has a new format.
    stepsByDeployer:
      - steps: [{id: migrate, description: Run the migration.}]
