"""Tell by a path which stage or cluster a file is for. The names are the `repository` pack's."""

import re

from policycheck.engine.policy.settings import Settings


class Stages:
    def __init__(self, settings: Settings) -> None:
        stages = settings.knowledge("stageNames")
        self._names = {name: stage for stage in stages for name in (stage, *(stages[stage] or ()))}
        self._cluster_folders = tuple(f"/{each}" for each in settings.knowledge("clusterFolders"))

    def of_folder(self, folder: str) -> str:
        """Only a folder that bears a stage's very name counts, as `test-runner/` may be for any."""
        steps = folder.split("/")
        holds_clusters = [
            f"/{'/'.join(steps[:depth])}".endswith(self._cluster_folders)
            for depth in range(len(steps) + 1)
        ]
        marks = [
            self._names.get(name, name)
            for depth, name in enumerate(steps)
            if name in self._names or (holds_clusters[depth] and not holds_clusters[depth + 1])
        ]
        return "/".join(dict.fromkeys(marks))

    def differ(self, one: str, other: str) -> bool:
        """Whether a file that moves from one path to the other goes to another stage.

        A word that only comes or goes, as in prod/test-runner.yaml, is part of a name.
        """
        was, has = self._words_in(one), self._words_in(other)
        return bool(was - has and has - was)

    def _words_in(self, path: str) -> set[str]:
        words = re.split(r"[\W_0-9]+", path.lower())
        return {self._names[word] for word in words if word in self._names}
