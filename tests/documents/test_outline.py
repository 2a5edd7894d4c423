"""Routes lead to the text that spells them."""

import pytest

from policycheck.engine.documents.outline import Outline
from policycheck.engine.model.route import INTO_YAML

TEXT = """\
base: &base {größe: 1}
spec:
  <<: *base
  on: "quoted"
  items:
    - name: a
    - plain
  folded: >-
    one two
    three
  config: |
    version: v2
  escaped: "a\\nb c"
"""


@pytest.mark.parametrize(
    ("route", "options", "text"),
    [
        (("spec", "true"), {}, '"quoted"'),
        (("spec", "true"), {"at_key": True}, "on"),
        (("spec", "größe"), {}, "1"),
        (("spec", "items"), {}, "items"),
        (("spec", "items", 0, "absent"), {}, "name"),
        (("spec", "items", 1), {}, "plain"),
        (("spec", "absent", "deeper"), {}, "spec"),
        (("spec", "folded"), {"offset": 9}, "h"),
        (("spec", "escaped"), {"offset": 4}, "c"),
        (("spec", "config", INTO_YAML, "version"), {}, "v2"),
        ((), {}, "base"),
    ],
)
def test_span(route, options, text):
    start, end = Outline(TEXT).span(route, **options)
    assert TEXT[start:end] == text
