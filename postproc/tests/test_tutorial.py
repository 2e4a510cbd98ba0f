"""Runs the commands of docs/tutorial.md as they stand there, but at a smaller size."""

import os
import re
import shlex
import subprocess
import sys

from conftest import BUNKER, ROOT

SMALLER = {"diameter: 1.2 mm": "diameter: 5 mm", "frames=40": "frames=5", "beds: 6": "beds: 2"}


def test_the_tutorial_runs_and_makes_the_files_it_names(tmp_path):
    text = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    commands = "".join(re.findall(r"^```sh\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    for full, small in SMALLER.items():
        assert full in commands
        commands = commands.replace(full, small)
    python = shlex.quote(sys.executable)
    programs = f"""
        bunker() {{ {shlex.quote(str(BUNKER))} "$@"; }}
        bunkerplot() {{ {python} -m bunkerplot --dpi 40 "$@"; }}
    """
    done = subprocess.run(
        ["bash", "-euc", programs + commands],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT / "postproc")},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    outputs = re.findall(r" -o (\S+\.\w+)", commands)
    assert {"smooth.png", "both.mp4", "report.html"} <= set(outputs)
    assert all((tmp_path / name).stat().st_size > 1000 for name in outputs)
