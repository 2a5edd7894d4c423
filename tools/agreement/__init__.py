"""Compare policycheck with a real API server. docs/measurements.md describes the method."""
