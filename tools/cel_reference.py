"""Write the function reference in docs/functions.md from the table of functions."""

import sys
from pathlib import Path

import policycheck.engine.cluster  # noqa: F401 - it adds the functions on CRDs
from policycheck.engine.cel.library.table import Entry, entries

PAGE = Path(__file__).parent.parent / "docs" / "functions.md"
MARK = "<!-- The rest is written by tools/cel_reference.py. -->\n"
FIRST_MODULES = ("standard", "strings", "formatting", "regex", "lists", "optionals", "times")


def heading_of(entry: Entry) -> str:
    return (sys.modules[entry.module].__doc__ or entry.module).splitlines()[0].rstrip(".")


def row_of(entry: Entry) -> str:
    signatures = "<br>".join(f"`{signature}`" for signature in entry.signatures)
    if entry.each:
        signatures += "<br>T: " + ", ".join(f"`{choice}`" for choice in entry.each.split())
    mark = "" if "kubernetes" in entry.dialects else " †"
    return f"| {signatures} | {entry.doc.replace('|', '&#124;')}{mark} |\n"


def reference() -> str:
    in_server = {entry.module for entry in entries() if "kubernetes" in entry.dialects}

    def rank(entry: Entry) -> tuple[int, bool, str]:
        name = entry.module.rpartition(".")[2]
        return (*FIRST_MODULES, name).index(name), entry.module not in in_server, name

    sections: dict[str, str] = {}
    for entry in sorted(entries(), key=rank):
        heading = heading_of(entry)
        sections.setdefault(heading, f"\n## {heading}\n\n| Function | Gives |\n|---|---|\n")
        sections[heading] += row_of(entry)
    return "".join(sections.values())


def page() -> str:
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + reference()


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(page(), encoding="utf-8")
    elif page() != PAGE.read_text(encoding="utf-8"):
        sys.exit("docs/functions.md is out of date: run python tools/cel_reference.py")
