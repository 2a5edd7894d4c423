"""Put the parsed packs into the wheel, so that a first run need not parse them."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ParsedPacks(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return  # the packs will be edited, and the user's cache serves
        scratch = Path(self._scratch.name)
        for folder in ("engine", "policies", "schemas"):
            shutil.copytree(Path(self.root, folder), scratch / "policycheck" / folder)
        (scratch / "policycheck/__init__.py").touch()
        parsed = scratch / "policycheck/parsed"
        subprocess.run(
            [sys.executable, "-m", "policycheck.engine.commands.preparing"],
            cwd=scratch,
            env=os.environ | {"POLICYCHECK_CACHE_DIR": str(parsed), "PYTHONSAFEPATH": ""},
            check=True,
        )
        build_data["force_include"][str(parsed)] = "policycheck/parsed"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
