"""What the shell offers for the values of options. It follows the config and `--policy`."""

import click

from policycheck.engine.model.errors import PolicycheckError
from policycheck.engine.policy.library import Library, load_library
from policycheck.engine.policy.settings import known_rule_ids
from policycheck.engine.workspace.config import Config, find_config


def rule_ids(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    """Offer policies' names, and their rules once the name is certain."""
    before, comma, last = typed.rpartition(",")
    ids = [each for each in known_rule_ids(_library(context)) if each.startswith(last)]
    policies = {each.partition("/")[0] for each in ids}
    return [f"{before}{comma}{each}" for each in sorted(policies if len(policies) > 1 else ids)]


def components(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    return sorted(f"{each}=" for each in _library(context).components if each.startswith(typed))


def params(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    policies = _library(context).policies.values()
    names = (f"{policy.name}.{key}=" for policy in policies for key in policy.params)
    return sorted(each for each in names if each.startswith(typed))


def _library(context: click.Context) -> Library:
    given = context.params
    try:
        config = Config()
        if not given.get("no_config"):
            config = Config(given["config"]) if given.get("config") else find_config(["."])
        return load_library([*config.policies, *(given.get("policies") or ())])
    except PolicycheckError:
        return load_library()  # the run itself will say what is wrong
