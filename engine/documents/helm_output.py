"""Split what `helm template` prints by the templates that it came from."""

import re

_HEADING = re.compile(r"---(?<![^\n]---)[ \t\r]*\n# Source: ([^\r\n]+)\r?\n")


def by_template(output: str) -> dict[str, str]:
    """Return each template's output, and under "" whatever comes before the first."""
    first, *rest = _HEADING.split(output)
    pieces: dict[str, list[str]] = {"": [first]} if first.strip() or not rest else {}
    for name, text in zip(rest[::2], rest[1::2], strict=True):
        pieces.setdefault(name.strip(), []).append(text)
    return {name: "---\n".join(texts) for name, texts in pieces.items()}
