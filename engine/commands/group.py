"""The whole command line, as click reads it: subcommands, help, completion and mistakes."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

COMMANDS = (
    "check",
    "eval",
    "explain",
    "export",
    "lint",
    "lsp",
    "new",
    "render",
    "rules",
    "snapshot",
    "sync",
    "test",
    "upgrade",
)
DEFAULT_COMMAND = "check"


class _ReaderLeft(Exception):
    """Carries a broken pipe past click, which would exit with 1 as if for violations."""


class _Commands(click.Group):
    """Imports only the command that runs, and takes `policycheck PATH` for `check PATH`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"policycheck.engine.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_command = args[:1] and args[0] in (*COMMANDS, "-h", "--help", "--version")
        if args and (not is_command or _names_folder_new(args)):
            args = [DEFAULT_COMMAND, *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise _ReaderLeft from None

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        """The first word is a command, or else belongs to the default one."""
        from click.shell_completion import CompletionItem

        own = super().shell_complete(ctx, incomplete)
        if incomplete.startswith("-") and (default := self.get_command(ctx, DEFAULT_COMMAND)):
            return own + default.shell_complete(
                click.Context(default, help_option_names=[]), incomplete
            )
        return own or [CompletionItem(incomplete, type="file")]


def _names_folder_new(args: Sequence[str]) -> bool:
    """`policycheck new --old old` checks a folder, as the command `new` takes a name first."""
    follows = args[1] if args[1:] else "-"
    is_option = follows.startswith("-") and follows not in ("-h", "--help", "--")
    return args[0] == "new" and is_option and os.path.isdir("new")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="policycheck", message="policycheck %(version)s")
def policycheck() -> None:
    """Will the cluster take this change? `policycheck PATH...` tells you, offline.

    Exits with 0 if it will, 1 for violations, and 2 if the job could not be done.
    """


def run_command() -> int:
    """Run the subcommand that the arguments name, and return the exit code."""
    try:
        return policycheck.main(prog_name="policycheck", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except _ReaderLeft:
        raise BrokenPipeError from None
    except click.Abort:
        raise KeyboardInterrupt from None
