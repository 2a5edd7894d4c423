"""`policycheck lsp`."""

import click


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it
def command() -> None:
    """Run the language server, on standard input and output."""
    from policycheck.engine.commands.server import server

    server.start_io()
