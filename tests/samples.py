"""Inputs that the tests of several rooms need."""

from textwrap import dedent, indent


def crd_of(kind, schema, plural=None, group="example.com", scope="Namespaced"):
    """Return a CRD of one version, whose objects have the keywords of `schema`, which is YAML."""
    plural = plural or f"{kind.lower()}s"
    return f"""\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {plural}.{group}
spec:
  group: {group}
  scope: {scope}
  names: {{kind: {kind}, plural: {plural}}}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
{indent(dedent(schema).strip(), " " * 10)}
"""
