"""What an API server knows and stores: kinds, schemas, and the result of applying a manifest."""

# These functions of CEL need schemas, so the language's own table cannot list them.
from policycheck.engine.cluster import definitions as definitions
