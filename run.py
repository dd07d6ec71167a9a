#!/usr/bin/env python3
"""Set Foreword up and start it, on Linux, macOS or Windows. Python 3.11 or later runs this.

uv then finds or fetches the Python that `.python-version` names.

python run.py [FILE]       start the editor
python run.py --test ...   run the tests
python run.py --uv ...     run uv, the package manager
"""

import hashlib
import io
import os
import platform
import runpy
import shutil
import ssl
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
    "/usr/bin/sway": "sway",
    "/usr/bin/wtype": "wtype",
}
# What the name of uv's wheel holds for each system.
WHEEL_SYSTEMS = {"linux": "manylinux", "darwin": "macosx", "win32": "win"}
MAC_CERTIFICATES = Path("/etc/ssl/cert.pem")


def install_system_packages(more: dict[str, str]) -> None:
    libraries = runpy.run_path(str(ROOT / "editor/foreword/system/libraries.py"))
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


def uv_wheel(system: str, machine: str) -> dict[str, str] | None:
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    wheels = next(package for package in packages if package["name"] == "uv")["wheels"]
    tag, ending = WHEEL_SYSTEMS.get(system), f"{machine.lower()}.whl"
    fitting = (w for w in wheels if f"-none-{tag}" in w["url"] and w["url"].endswith(ending))
    return next(fitting, None)


def find_uv() -> str:
    """The installed uv, or else the one that uv.lock pins: Debian's Python comes without pip."""
    own = ROOT / ".tools" / ("uv.exe" if sys.platform == "win32" else "uv")
    if found := shutil.which("uv") or (own.exists() and own):
        return str(found)
    if not (pinned := uv_wheel(sys.platform, platform.machine())):
        sys.exit("Install uv (https://docs.astral.sh/uv/), then run this again.")
    print("Fetching uv...", flush=True)
    # Python from python.org brings no root certificates on macOS, so the system's are added.
    trusted = ssl.create_default_context()
    if sys.platform == "darwin" and MAC_CERTIFICATES.exists():
        trusted.load_verify_locations(MAC_CERTIFICATES)
    try:
        with urllib.request.urlopen(pinned["url"], timeout=180, context=trusted) as response:
            wheel = response.read()
    except OSError as error:
        sys.exit(f"Cannot download uv: {error}")
    if f"sha256:{hashlib.sha256(wheel).hexdigest()}" != pinned["hash"]:
        sys.exit("The download of uv does not match its checksum in uv.lock.")
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        name = next(name for name in archive.namelist() if name.endswith(f"/{own.name}"))
        # Under another name until it is whole.
        own.parent.mkdir(exist_ok=True)
        (part := own.with_suffix(".part")).write_bytes(archive.read(name))
    part.chmod(0o755)
    return str(part.replace(own))


def deep_extra(uv: str, project: list[str]) -> list[str]:
    """The options for deep suggestions, or none where their libraries have no wheel."""
    options = ["--extra", "deep"]
    trial = subprocess.run([uv, "sync", "--dry-run", *project, *options], capture_output=True)
    return [] if trial.returncode else options


def main(arguments: list[str]) -> None:
    uv, project = find_uv(), ["--frozen", "--project", str(ROOT)]
    if arguments[:1] == ["--uv"]:
        command = arguments[1:]
    elif arguments[:1] == ["--test"]:
        install_system_packages(TEST_PACKAGES)
        command = ["run", *project, "--directory", str(ROOT), "pytest", *arguments[1:]]
    else:
        install_system_packages({})
        project.append("--no-dev")
        command = ["run", *project, *deep_extra(uv, project), "foreword", *arguments]
    if sys.platform == "win32":  # There exec returns at once, and does not quote its arguments.
        sys.exit(subprocess.call([uv, *command]))
    os.execv(uv, [uv, *command])


if __name__ == "__main__":
    main(sys.argv[1:])
