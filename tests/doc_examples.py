"""Run the docs' examples in the current folder, with this Python's `hrsn` and `esn`.

A `console` block must print what it shows, give or take its digits. A `python` block must not fail.
CI also runs this file against the built wheel.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = ["README.md", "docs/commands.md", "docs/python.md"]


def shape(output):
    return re.sub(r"\d[\d,.]*", "0", output).split()


def run_examples(folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    place = {"cwd": folder, "env": {**os.environ, "PATH": path}, "check": True, "text": True}
    text = "".join((ROOT / page).read_text("utf-8") for page in PAGES)
    commands = []
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        commands += re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE)
    for line, shown in commands:
        printed = subprocess.run(line, shell=True, stdout=subprocess.PIPE, **place).stdout
        assert shape(printed) == shape(shown), f"{line}\n{printed}"
    programs = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    subprocess.run([sys.executable, "-c", "\n".join(programs)], **place)
    return len(commands) + len(programs)


if __name__ == "__main__":
    print(f"{run_examples(Path.cwd())} examples ran from the installed package")
