"""Find the faults of policies without running them."""
