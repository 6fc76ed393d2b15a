"""Run the tests that depend on the system, on Windows Python under Wine.

Everything is built once, in the user's cache folder. Arguments replace the usual tests.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
FOLDER = platformdirs.user_cache_path("parlour-wine")
PYTHON, PREFIX = FOLDER / "python", FOLDER / "prefix"
VERSION = "3.11"
TESTS = [
    "tests/platforms",
    "tests/portable",
    "tests/store",
    "tests/server/commands/test_run.py",
    "tests/server/commands/test_backups.py",
    "tests/server/files",
    "tests/server/runtime",
    "tests/faults/test_host.py",
    "tests/client/net/test_own_server.py",
    "tests/client/guests/test_gateway.py",
    "tests/client/guests/test_sharing.py",
    "tests/client/guests/test_listening.py",
    "tests/client/test_keyring.py",
    "tests/compatibility",
]
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
    # Else Wine can't name a file that is not ASCII.
    "LC_ALL": "C.UTF-8",
    "TEST_SHARE": r"\\school\staff",
}
LINKER = "x86_64-w64-mingw32-ld"
# Debian keeps the 64-bit loader off the path.
WINE = shutil.which("wine64", path=f"/usr/lib/wine{os.pathsep}{os.environ['PATH']}")


def require_programs():
    needed = {
        "wine64 (Debian: wine wine64)": WINE,
        f"{LINKER} (Debian: binutils-mingw-w64-x86-64)": shutil.which(LINKER),
        "micromamba (from conda-forge)": shutil.which("micromamba"),
    }
    if missing := [name for name, found in needed.items() if not found]:
        sys.exit("To test on Windows Python, install:\n  " + "\n  ".join(missing))


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def in_wine(*command):
    """Its exit status. Windows Python needs pipes: it will not start on a Unix file."""
    environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    with subprocess.Popen(
        [WINE, *map(str, command)],
        env=environment | ENVIRONMENT,
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while output := process.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def build_python():
    shutil.rmtree(FOLDER, ignore_errors=True)
    packages = ["-c", "conda-forge", f"python={VERSION}"]
    run("micromamba", "create", "-qy", "-p", PYTHON, "--platform", "win-64", *packages)
    # Wheels built with Rust import this library, which Wine 8 lacks.
    exports = FOLDER / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n", encoding="ascii")
    run(LINKER, "--shared", "-e", "0", "-o", PYTHON / "bcryptprimitives.dll", exports)
    if in_wine("winecfg", "-v", "win10"):
        sys.exit("Wine did not start.")
    (PREFIX / "dosdevices" / "unc" / "school" / "staff").mkdir(parents=True)
    (FOLDER / "ready").touch()


def install_parlour():
    """The dependencies by uv, and then Parlour by Windows' own pip, which makes its commands."""
    uv, target = find_uv_bin(), ["--python-platform", "windows", "--python-version", VERSION]
    wanted = ["-r", ROOT / "pyproject.toml", "--extra", "dev", "pip"]
    installed = PYTHON / "Lib" / "site-packages"
    run(uv, "pip", "install", "-q", *target, "--target", installed, *wanted)
    # Under Wine, pip leaves behind the modules that have since been moved.
    for package in ROOT.glob("*/__init__.py"):
        shutil.rmtree(installed / package.parent.name, ignore_errors=True)
    with TemporaryDirectory() as folder:
        run(uv, "build", "-q", "--wheel", "--out-dir", folder, ROOT)
        (wheel,) = Path(folder).glob("*.whl")
        flags = ["-q", "--no-index", "--no-deps", "--force-reinstall", "--no-warn-script-location"]
        if in_wine(
            PYTHON / "python.exe", "-m", "pip", "--isolated", "install", *flags, f"Z:{wheel}"
        ):
            sys.exit("Parlour did not install.")


def main():
    require_programs()
    if not (FOLDER / "ready").exists():
        print(f"Building Windows Python in {FOLDER}", flush=True)
        build_python()
    install_parlour()
    pytest = [PYTHON / "python.exe", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    sys.exit(in_wine(*pytest, *(sys.argv[1:] or TESTS)))


if __name__ == "__main__":
    main()
