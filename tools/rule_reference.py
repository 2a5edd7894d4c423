"""Write the rule reference, docs/rules.md and docs/rules/, from the built-in packs.

python tools/rule_reference.py
"""

import os
import re
from itertools import groupby
from pathlib import Path

from policycheck.engine.authoring.explain.catalogue import Described, describe_rules
from policycheck.engine.policy.library import load_library

DOCS = Path(__file__).parent.parent / "docs"
_MARK = "<!-- Written by `python tools/rule_reference.py`. Change the rules, not this page. -->"


def pages() -> dict[str, str]:
    """Return the text of each page, by its path under docs/."""
    rules = describe_rules(load_library()).values()
    packs: dict[str, list[Described]] = {}
    for rule in (each for each in rules if each.file):
        packs.setdefault(Path(rule.file.name).parent.name, []).append(rule)
    own = [each for each in rules if not each.file]
    index = [
        f"{_MARK}\n\n# Rules\n",
        "`policycheck rules` prints this list, with your own rules too, and as JSON on request.",
        "`policycheck explain RULE` shows a bad and a good example of any of them.\n",
        "| Pack | Rules | Off by default |\n|---|---|---|",
        *(
            f"| [{name}](rules/{name}.md) | {len(pack)} | {sum(not r.enabled for r in pack)} |"
            for name, pack in sorted(packs.items())
        ),
        "\nThe rules of `upgrades` run only when a [jump](upgrades.md) crosses their record.\n",
        "## Ids that are not rules of a pack\n",
        "A CRD's validation rules are reported as `crd/<name of the CRD>`, and an admission",
        "policy's as `admission/<name of the policy>`.\n",
        _table(own),
    ]
    written = {f"rules/{name}.md": _page(name, pack) for name, pack in packs.items()}
    return {"rules.md": "\n".join(index) + "\n", **written}


def _page(name: str, rules: list[Described]) -> str:
    blocks = [_MARK, f"# Rules of `{name}`"]
    in_order = sorted(rules, key=lambda rule: (rule.file.name, rule.entries[0].route))
    for file, of_file in groupby(in_order, key=lambda rule: rule.file):
        base = os.path.basename(file.name)
        blocks.append(f"## [{base}](../../policies/{name}/{base})")
        about = [file.spec.description]
        about += [f"Source: {file.spec.source}"] if file.spec.source else []
        blocks += filter(None, [_plain(" ".join(about))])
        blocks.append(_table(list(of_file)))
    return "\n\n".join(blocks) + "\n"


def _table(rules: list[Described]) -> str:
    rows = (
        f"| `{r.id}` | {r.severity}{'' if r.enabled else ' (off)'} | {_plain(r.description)} |"
        for r in rules
    )
    return "\n".join(["| Rule | Severity | What must hold |", "|---|---|---|", *rows])


def _plain(text: str) -> str:
    """Keep Markdown from reading anything into a sentence, but for its code spans."""
    pieces = " ".join(text.split()).split("`")
    pieces[::2] = (re.sub(r"[*<\[\]\\$]", r"\\\g<0>", each) for each in pieces[::2])
    return "`".join(pieces).replace("|", r"\|")


if __name__ == "__main__":
    current = pages()
    (DOCS / "rules").mkdir(exist_ok=True)
    for stale in (DOCS / "rules").glob("*.md"):
        stale.unlink()
    for path, text in current.items():
        (DOCS / path).write_text(text, encoding="utf-8")
