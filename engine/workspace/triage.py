"""Tell documents that are not meant for the cluster as they stand from manifests that are broken.

A file that was found in a folder, or given by a hook, may be anything. One that the user named is
held to be a manifest, unless its place in the tree or a policy's `skip` says otherwise.
"""

import re
from functools import lru_cache

from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.peek import looks_like_manifest
from policycheck.engine.documents.source import Origin, ReadError, Source
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.documents.values import parse_yaml
from policycheck.engine.model.globs import matches_file
from policycheck.engine.model.suggest import nearest
from policycheck.engine.policy.settings import Settings

NOT_A_MANIFEST = "not a Kubernetes object"
TEMPLATE = "a template that is not rendered"
_HEADER = ("apiVersion", "kind", "metadata", "spec")


def reason_for_unreadable(document: Document, settings: Settings) -> str | None:
    if document.source.origin is not Origin.FOUND:
        return None
    if _is_template(document, settings):
        return TEMPLATE
    return NOT_A_MANIFEST if _is_for_others(document.source) else None


def reason_for_other(manifest: Manifest) -> str | None:
    """Judge a document that parses, but is no object."""
    value, source = manifest.value, manifest.document.source
    if source.origin is not Origin.FOUND or manifest.route:
        return None
    if type(value) is list and any(map(is_object, value)):
        return None
    header = {
        key for key in _HEADER if type(value) is dict and (key in value or nearest(key, value))
    }
    if len(header) > 1:
        return None
    # Among manifests, it is a piece that a stray `---` has cut off one of them.
    headers, document = _header_offsets(source), manifest.document
    has_others = headers and (headers[0] < document.start or headers[-1] >= document.end)
    return None if has_others else NOT_A_MANIFEST


# These two look at a whole file, and are asked for each of its documents.
@lru_cache(maxsize=1)
def _header_offsets(source: Source) -> list[int]:
    return [found.start() for found in re.finditer(r"(?m)^apiVersion:", source.text)]


@lru_cache(maxsize=1)
def _is_for_others(source: Source) -> bool:
    """Other tools read more than kubectl does: comments in JSON, and all that YAML allows."""
    from policycheck.engine.documents.events import is_well_formed  # and with it the parser

    if looks_like_manifest(source.text):
        return False
    return source.name.lower().endswith(".json") or is_well_formed(source.text)


def _is_template(document: Document, settings: Settings) -> bool:
    """Whether template actions, and not something else, keep the text from parsing."""
    text, names = document.text, tuple(settings.knowledge("templateFiles"))
    if matches_file(names, document.source.name) and re.search(r"[{%]\{|\{%", text):
        return True
    action = "|".join(settings.knowledge("templateActions"))
    syntaxes = settings.knowledge("placeholderSyntaxes")
    filled_in = f"{action}|{syntaxes['braced']}" if "braced" in syntaxes else action
    if re.search(r"(?m)^(?:\{\{|\{%|<%)", text):
        return True  # at the margin, it cannot be inside a string
    if not re.search(filled_in, text):
        return False
    without_lines = re.sub(rf"(?m)^[ \t]*+(?:(?:{filled_in})[ \t]*+)++\r?$", "", text)
    try:
        parse_yaml(re.sub(filled_in, "x", without_lines))
    except ReadError:
        return False
    return True
