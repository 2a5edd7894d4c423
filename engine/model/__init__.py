"""The words that all rooms share: routes, findings, violations, reports, errors, versions."""
