#!/usr/bin/env python3
"""Set Foreword up on Linux and start it. Needs only Python 3.11 or later.

python3 run.py [FILE]       start the editor
python3 run.py --test ...   run the tests
python3 run.py --uv ...     run uv, the package manager
"""

import hashlib
import io
import os
import platform
import runpy
import shutil
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# The Debian packages that the tests of the real window need, by a file of each.
TEST_PACKAGES = {
    "/usr/bin/Xvfb": "xvfb",
    "/usr/bin/xdotool": "xdotool",
    "/usr/bin/openbox": "openbox",
    "/usr/bin/dbus-daemon": "dbus",
    "/usr/libexec/at-spi-bus-launcher": "at-spi2-core",
    "/usr/lib/python3/dist-packages/pyatspi": "python3-pyatspi",
}


def install_system_packages(more: dict[str, str]) -> None:
    libraries = runpy.run_path(str(ROOT / "editor/foreword/system_libraries.py"))
    packages = list(libraries["missing_libraries"]().values())
    packages += [package for file, package in more.items() if not Path(file).exists()]
    if not packages or not shutil.which("apt-get"):
        return
    install = ["apt-get", "install", "--yes", "--no-install-recommends", *packages]
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    print(f"Installing system packages: {' '.join(packages)}", flush=True)
    try:
        subprocess.run([*as_root, "apt-get", "update"], check=False)
        subprocess.run([*as_root, *install], check=True)
    except (OSError, subprocess.CalledProcessError):
        print(f"That failed. As root, run:\n\n    {' '.join(install)}\n", file=sys.stderr)


def find_uv() -> str:
    """The installed uv, or else the one that uv.lock pins: Debian's Python comes without pip."""
    own = ROOT / ".tools" / "uv"
    if found := shutil.which("uv") or shutil.which(own):
        return str(found)
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    wheels = next(package for package in packages if package["name"] == "uv")["wheels"]
    fitting = [w for w in wheels if "manylinux" in w["url"] and platform.machine() in w["url"]]
    if sys.platform != "linux" or not fitting:
        sys.exit("Install uv (https://docs.astral.sh/uv/), then run this again.")
    print("Fetching uv...", flush=True)
    try:
        with urllib.request.urlopen(fitting[0]["url"], timeout=180) as response:
            wheel = response.read()
    except OSError as error:
        sys.exit(f"Cannot download uv: {error}")
    if f"sha256:{hashlib.sha256(wheel).hexdigest()}" != fitting[0]["hash"]:
        sys.exit("The download of uv does not match its checksum in uv.lock.")
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        own.parent.mkdir(exist_ok=True)
        own.write_bytes(archive.read(next(n for n in archive.namelist() if n.endswith("/uv"))))
    own.chmod(0o755)
    return str(own)


def main(arguments: list[str]) -> None:
    run = ["run", "--frozen", "--project", str(ROOT)]
    if arguments[:1] == ["--uv"]:
        command = arguments[1:]
    elif arguments[:1] == ["--test"]:
        install_system_packages(TEST_PACKAGES)
        command = [*run, "--directory", str(ROOT), "pytest", *arguments[1:]]
    else:
        install_system_packages({})
        command = [*run, "--no-dev", "--extra", "deep", "foreword", *arguments]
    uv = find_uv()
    os.execv(uv, [uv, *command])


if __name__ == "__main__":
    main(sys.argv[1:])
