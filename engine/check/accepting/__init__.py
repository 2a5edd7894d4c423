"""Let a team adopt the checks step by step: ignore comments and baselines."""
