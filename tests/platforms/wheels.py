"""Check with uv's resolver that every system installs Parlour with no compiler.

pip, pipx and uv all take the newest release that fits, even if it has to be compiled. So the
resolution must be the same with and without source releases.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from uv import find_uv_bin

UV = find_uv_bin()
PROJECT = Path(__file__).parents[2] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = {
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "Windows, Arm": "aarch64-pc-windows-msvc",
    "macOS, Intel": "x86_64-apple-darwin",
    "macOS, Arm": "aarch64-apple-darwin",
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, Arm": "aarch64-manylinux_2_28",
}


def resolve(platform, python, *flags):
    command = [UV, "pip", "compile", str(PROJECT), "--no-header", "--no-annotate"]
    command += ["--quiet", "--python-platform", platform, "--python-version", python, *flags]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def fault(platform, python):
    """Why it would need a compiler, or None."""
    usual, wheels = resolve(platform, python), resolve(platform, python, "--only-binary", ":all:")
    for failed in (usual, wheels):
        if failed.returncode:
            return " ".join(failed.stderr.split())[:400]
    compiled = sorted(set(usual.stdout.split()) - set(wheels.stdout.split()))
    return f"would compile {', '.join(compiled)}" if compiled else None


def main():
    cases = [(system, python) for system in SYSTEMS for python in PYTHONS]
    with ThreadPoolExecutor(2) as pool:
        faults = list(pool.map(lambda case: fault(SYSTEMS[case[0]], case[1]), cases))
    for (system, python), why in zip(cases, faults, strict=True):
        print(f"{system:<16} Python {python}  {why or 'wheels only'}")
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
