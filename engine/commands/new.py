"""`policycheck new`."""

import shlex

import click

from policycheck.engine.authoring.explain.starter import write_starter
from policycheck.engine.model.wording import printable


@click.command("new")
@click.argument("path", type=click.Path(), metavar="[FOLDER/]NAME")
def command(path: str) -> None:
    """Write a policy to start from, NAME.yaml, with its test. Nothing is overwritten."""
    written = write_starter(path)
    policy = printable(shlex.quote(written[0]))
    click.echo("\n".join(f"Wrote {printable(name)}" for name in written))
    click.echo("\nMake the rule and its examples your own, and then:")
    click.echo(f"  policycheck lint {policy}\n  policycheck test {policy}")
    click.echo(f"  policycheck --policy {policy} MANIFESTS")
