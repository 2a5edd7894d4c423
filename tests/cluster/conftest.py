import copy

import pytest

from policycheck.engine.cluster.admit import admit
from policycheck.engine.cluster.catalog import Catalog
from policycheck.engine.documents.values import parse_yaml
from policycheck.engine.policy.data import read_data


@pytest.fixture
def load():
    from policycheck.engine.documents.scalars import KUBECTL_WORDS

    # What is read may be shared between documents, and tests change it.
    return lambda text: copy.deepcopy(parse_yaml(text, KUBECTL_WORDS).value)


@pytest.fixture
def store(load):
    """Admit YAML text, or a mapping, by the schema that `catalog` has for it."""

    def run(new, old=None, catalog=None, default_old=None):
        new, old = (load(each) if isinstance(each, str) else each for each in (new, old))
        kind = (catalog or Catalog([], read_data)).find(new["apiVersion"], new["kind"])
        return admit(new, old, kind, default_old)

    return run
