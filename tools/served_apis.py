"""Write down which minors serve which API versions, from the OpenAPI of each."""

import re
from collections import defaultdict
from typing import NamedTuple

from other_minors import definitions_of, objects_of

FIRST_MINOR = 25
"""The history of the APIs that this minor already had is written by hand, in api-versions.yaml."""
_NEVER = 99

_POLICY = """\
# yaml-language-server: $schema=../../schemas/policy.json
# Written by tools/generate_schemas.py.
apiVersion: policycheck/v1
kind: Policy
name: kubernetes
description: The API versions that came after Kubernetes 1.{first}.
source: kubernetes/kubernetes, api/openapi-spec of each minor

let:
  newestDescribedRelease: "{newest}"
  describedGroups: >-
    [
      {groups}
    ]
  recentPrereleaseApis: >-
    [
      {prereleases}
    ]
  recentStableKinds: >-
    {{
      {stable}
    }}
"""


class Life(NamedTuple):
    since: int
    until: int
    """The first minor that lacks it."""


def lives(newest: int) -> dict[tuple[str, str], Life]:
    """Return the minors of each apiVersion and kind."""
    having = defaultdict(list)
    for minor in range(FIRST_MINOR, newest + 1):
        for api_version, kind, _ in objects_of(definitions_of(minor)):
            having[api_version, kind].append(minor)
    return {
        api: Life(minors[0], _NEVER if minors[-1] == newest else minors[-1] + 1)
        for api, minors in sorted(having.items())
    }


def is_stable(api_version: str) -> bool:
    return not re.search(r"(alpha|beta)\d+$", api_version)


def as_policy(newest: int) -> str:
    apis = lives(newest)
    recent = {api: life for api, life in apis.items() if life.since > FIRST_MINOR}
    stable = {
        (version.rpartition("/")[0], kind): version for version, kind in apis if is_stable(version)
    }
    alike = defaultdict(list)
    for (version, kind), life in recent.items():
        if not is_stable(version):
            alike[version, *life, stable.get((version.rpartition("/")[0], kind), "")].append(kind)
    lines = ",\n      ".join
    return _POLICY.format(
        first=FIRST_MINOR,
        newest=newest,
        groups=lines(map(repr, sorted({version.rpartition("/")[0] for version, _ in apis}))),
        prereleases=lines(
            f"prerelease({version!r}, {kinds}, {since}, {until}, {successor!r})"
            for (version, since, until, successor), kinds in alike.items()
        ),
        stable=lines(
            f"{kind!r}: {life.since}" for (each, kind), life in recent.items() if is_stable(each)
        ),
    )
