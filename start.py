# /// script
# requires-python = ">=3.11,<3.14"
# ///
"""`uv run start.py` sets everything up and starts the site, on Windows, macOS or Linux.

uv reads the lines above, and fetches Python if there is none that fits. They stop at the last
Python that the site has been run on. Arguments go to `blackjack`: uv run start.py --port 8001
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Apart from make's .venv, and one for each Python, since compiled packages fit only their own.
ENVIRONMENT = HERE / ".uv" / f"python{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def set_up(uv: str) -> None:
    """When nothing has changed, this takes a moment and needs no network."""
    if not PYTHON.exists():
        print("Setting Blackjack up. Only the first start needs the internet.", flush=True)
    create = ["venv", "--no-project", "--allow-existing", "--python", sys.executable]
    create += [str(ENVIRONMENT)]
    install = ["pip", "install", "--python", str(PYTHON)]
    install += ["-r", "pyproject.toml", "-c", "constraints.txt"]
    install += ["--extra", "postgres"] if os.environ.get("DATABASE_URL") else []
    for step in [install] if runs(PYTHON) else [create, install]:
        if subprocess.call([uv, "--quiet", *step], cwd=HERE):
            sys.exit(
                "The set-up did not finish. Check that this computer is online, and that you "
                f"can write to {HERE}. Then start it again."
            )


def runs(python: Path) -> bool:
    """It does not once the Python that it was made from has been removed."""
    return python.exists() and not subprocess.call([python, "-c", ""], stderr=subprocess.DEVNULL)


def main() -> None:
    if not (uv := os.environ.get("UV")):  # uv says where it is
        sys.exit("Start this with uv, as in: uv run start.py. README.md says how to get it.")
    set_up(uv)
    command = [str(PYTHON), str(HERE / "manage.py"), *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the site too, and we wait for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
