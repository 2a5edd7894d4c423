"""Show authors the way: what a rule is for, what it makes of a manifest, and how to start one."""
