"""`oxobot site`: what it writes, what it will not overwrite, and what it serves."""

import json
import os
import shutil
from pathlib import Path

import pytest

from oxobot import OxobotError
from oxobot._site import libraries
from tests.command import run, started
from tests.examples import arguments, runs
from tests.web.browser import Visitor
from tests.web.tab import written_site
from tests.web.test_guards import get


def test_without_npm_it_says_what_to_install_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    ran = run("site", tmp_path / "robots")
    assert ran.code == 1 and "needs npm" in ran.err and "Install Node.js" in ran.err
    assert not (tmp_path / "robots").exists()


@pytest.mark.parametrize("name", ["index.html", "site.json"])
def test_a_folder_with_other_files_is_left_alone(tmp_path, name):
    (folder := tmp_path / "school").mkdir()
    (folder / name).write_text('["mine"]')
    assert "holds other files" in run("site", folder).err
    assert "is a file" in run("site", folder / name).err
    assert [path.read_text() for path in folder.iterdir()] == ['["mine"]']


@pytest.mark.slow
def test_a_package_that_does_not_match_its_hash_is_refused(tmp_path, monkeypatch):
    recipe = Path(shutil.copytree(libraries._RECIPE, tmp_path / "npm"))
    lock = json.loads((recipe / "package-lock.json").read_text())
    lock["packages"]["node_modules/pyodide"]["integrity"] = f"sha512-{'A' * 86}=="
    (recipe / "package-lock.json").write_text(json.dumps(lock))
    monkeypatch.setattr(libraries, "_RECIPE", recipe)
    monkeypatch.setenv("XDG_CACHE_HOME", os.fspath(tmp_path / "cache"))
    with pytest.raises(OxobotError, match=r"(?i)integrity|corrupted"):
        libraries.Libraries(print)
    assert list((tmp_path / "cache" / "oxobot").iterdir()) == []


@pytest.mark.slow
@runs("docs/use/site.md", sh="")
def test_it_is_written_over_an_earlier_site_and_served(sh, profile, tmp_path, monkeypatch):
    write, serve = (arguments(line.replace("0.0.0.0:8000", "127.0.0.1:0")) for line in sh)
    monkeypatch.chdir(tmp_path)
    folder = Path(shutil.copytree(written_site(), "robots"))
    for name in ("robots/notes.txt", "robots/.hidden", "outside.txt"):
        Path(name).write_text("mine")
    (folder / "link.txt").symlink_to(tmp_path / "outside.txt")
    assert list(folder.glob("*.uf2"))
    assert run(*write).out == "robots\n"
    assert not list(folder.glob("*.uf2"))
    with started(*serve) as server:
        url = server.stdout.readline().strip()
        visitor = Visitor(profile, url)
        visitor.plays("1")
        visitor.sees("#moves", "Takes the centre")
        assert visitor.complaints == []
        address = url.split("/")[2]
        assert get(address, "/notes.txt")[:2] == (200, "mine")
        for path in (".hidden", "link.txt", "../outside.txt", "..%2foutside.txt", "a%00b"):
            assert get(address, f"/{path}")[0] == 404, path
