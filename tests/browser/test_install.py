"""The wheel, built and installed away from the clone, with this environment's dependencies."""

import os
import shutil
import socket
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.driver import serve

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("algorithms", "data", "viz")
LOOSE_FILES = ("app.py", "__init__.py", "__main__.py", "py.typed", ".streamlit/config.toml")
NOT_SOURCE = shutil.ignore_patterns(
    "__pycache__", "*.egg-info", "*_cache", ".git", ".venv", ".DS_Store", "build", "node_modules"
)


def pip(*arguments):
    options = ["--quiet", "--no-deps", "--no-index", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *options], check=True)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that building leaves nothing in the clone and picks up no earlier build."""
    return shutil.copytree(ROOT, tmp_path_factory.mktemp("source") / "copy", ignore=NOT_SOURCE)


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", source, "--no-build-isolation", "--wheel-dir", folder)
    return next(folder.glob("splitstep-*.whl"))


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    pip("install", wheel, "--no-compile", "--target", folder)
    return folder


@pytest.fixture
def elsewhere(site, tmp_path):
    """Arguments for a process that sees the installed package, and nothing of the clone."""
    return {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}


def test_the_wheel_holds_the_whole_app_under_one_name(source, wheel):
    files = [path for name in PACKAGES for path in (source / name).rglob("*") if path.is_file()]
    files += [source / name for name in LOOSE_FILES]
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == {f"splitstep/{path.relative_to(source).as_posix()}" for path in files}


def test_the_library_imports_under_the_one_name(elsewhere):
    program = (
        "import sys\n"
        "from splitstep.algorithms import C45Classifier\n"
        "from splitstep.data import load_sample\n"
        "frame = load_sample('job-offers').frame\n"
        "model = C45Classifier().fit(frame[['salary', 'benefits']], frame['offer'])\n"
        "assert model.tree_.to_dict()['feature'] == 'salary'\n"
        f"assert sys.modules.keys().isdisjoint({PACKAGES})\n"
    )
    subprocess.run([sys.executable, "-c", program], check=True, **elsewhere)


BESIDE_THE_USERS_OWN = """
import doctest, sys
import algorithms, splitstep
assert "pandas" not in sys.modules
from splitstep.data import load_sample
view = splitstep.show("/tree", table=load_sample("weather"))
assert view.steps == 8 and "<iframe" in view._repr_html_()
assert sys.modules.keys().isdisjoint(["data", "viz", "streamlit", "sklearn", "scipy"])
view.save("tree.py")
assert doctest.testmod(sys.modules[splitstep.show.__module__]).failed == 0
import data
assert algorithms.MINE and data.MINE
"""


def test_from_a_git_url_it_works_beside_the_users_data_and_algorithms(source, tmp_path):
    repository = shutil.copytree(source, tmp_path / "any-name", ignore=NOT_SOURCE)
    git = ["git", "-C", repository, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for action in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
        subprocess.run([*git, *action], check=True, capture_output=True)
    site, course = tmp_path / "site", tmp_path / "course"
    options = ["--no-build-isolation", "--no-compile", "--target", site]
    pip("install", f"git+{repository.as_uri()}", *options)
    assert {path.name.partition("-")[0] for path in site.iterdir()} - {"bin"} == {"splitstep"}
    use_beside_the_users_own(site, course)


def test_from_the_wheel_it_does_too_and_the_command_exports(site, tmp_path):
    process = use_beside_the_users_own(site, tmp_path / "course")
    command = [sys.executable, "-m", "splitstep", "export", "/tree?data=weather", "-o", "a.md"]
    subprocess.run(command, check=True, **process)
    assert "= 0.247\n" in (tmp_path / "course" / "a.md").read_text(encoding="utf-8")


def use_beside_the_users_own(site, course):
    (course / "data").mkdir(parents=True)
    for module in ("data/__init__.py", "algorithms.py"):
        (course / module).write_text("MINE = True\n", encoding="utf-8")
    process = {"cwd": course, "env": os.environ | {"PYTHONPATH": str(site)}}
    subprocess.run([sys.executable, "-c", BESIDE_THE_USERS_OWN], check=True, **process)
    return process


def test_the_command_serves_from_any_folder(site, elsewhere, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = shutil.which("splitstep", path=site / "bin") or site / "Scripts" / "splitstep.exe"
    flags = [f"--server.port={port}", "--server.headless=true"]
    log = tmp_path / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen([command, *flags], stdout=output, stderr=output, **elsewhere)
    try:
        assert b"<html" in fetch_when_up(f"http://127.0.0.1:{port}/", server, log)
    finally:
        server.terminate()
        server.wait()

    # No flag gave the address, so it came from the packaged configuration.
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert f"{config['server']['address']}:{port}".encode() in log.read_bytes()


def fetch_when_up(url, server, log):
    for _ in range(600):
        if server.poll() is not None:
            break
        try:
            with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
                return response.read()
        except OSError:
            time.sleep(0.2)
    pytest.fail(f"The server did not answer:\n{log.read_text(encoding='utf-8', errors='replace')}")


def test_the_installed_command_plays_a_tree_in_chinese_without_graphviz(site, elsewhere, new_app):
    command = shutil.which("splitstep", path=site / "bin") or site / "Scripts" / "splitstep.exe"
    folders = os.environ["PATH"].split(os.pathsep)
    without_dot = [folder for folder in folders if not shutil.which("dot", path=folder)]
    elsewhere["env"]["PATH"] = os.pathsep.join(without_dot)
    with serve(command=[command], **elsewhere) as address:
        app = new_app(address)
        app.open("/tree?lang=zh").press("End")
        expect(app.sentence).to_contain_text("叶")
        app.page.close()
