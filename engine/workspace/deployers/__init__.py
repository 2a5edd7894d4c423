"""Read what Flux and Argo CD are asked to deploy, and make a target of each."""
