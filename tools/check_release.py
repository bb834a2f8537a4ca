"""Installs Boresight as a stranger would, outside the checkout, and runs a shot, a named unit and the page.

With no argument it checks the wheel; `sdist` and `git` check the other two ways in.
"""

import json
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def expect(wanted, text):
    if wanted not in text:
        sys.exit(f"Expected {wanted!r} in:\n{text}")


def package(way, folder):
    if way == "git":
        return f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "build", f"--{way}", "--outdir", folder / "dist", ROOT, folder=folder)
    return next((folder / "dist").iterdir())


def check_page(command, folder):
    with subprocess.Popen(
        [command, "serve", "--port", "0"], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://\S+?:\d+", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(address, timeout=30).read().decode()
            expect("Boresight", page)
            for asset in re.findall(r'(?:src|href)="([\w./-]+\.(?:js|css))"', page):
                direct.open(f"{address}/{asset}", timeout=30).close()
            question = json.dumps({"ask": "he", "caliber": 105}).encode()
            request = urllib.request.Request(
                f"{address}/api/v1/ask", question, {"Content-Type": "application/json"}
            )
            expect('"column":20', direct.open(request, timeout=30).read().decode().replace(" ", ""))
        finally:
            server.terminate()


def check(way):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        scripts = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
        run(
            scripts / "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            package(way, folder),
            folder=folder,
        )
        command = scripts / "boresight"
        expect("Modified TH# 8", run(command, "shot", "75L", "-r", "6", "--at", "squad", folder=folder))
        expect("Basic TK# 17", run(command, "shot", "Pz IVH", "-r", "8", "--at", "T-34 M43", folder=folder))
        if not list((folder / "env").rglob("boresight/py.typed")):
            sys.exit("py.typed is missing")
        check_page(command, folder)
    print(f"The {way} installs and runs.")


if __name__ == "__main__":
    for each in sys.argv[1:] or ["wheel"]:
        check(each)
