"""Turn rules into ValidatingAdmissionPolicies."""
