"""Run the example manifests that stand beside a policy."""
