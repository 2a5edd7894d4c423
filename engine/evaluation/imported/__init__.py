"""Rules that come from objects in the cluster: CRDs and admission policies."""
