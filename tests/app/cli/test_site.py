"""What the `site` command refuses, and how it writes. tests/browser has the site itself."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from occurrence_app.cli import main
from occurrence_app.site import parts
from occurrence_app.site.folder import write_site
from occurrence_app.site.packs import files_in

ROOT = Path(__file__).parents[3]


def refusal(capsys, *arguments):
    assert main(["site", *map(str, arguments)]) == 2
    return capsys.readouterr().err


@pytest.mark.parametrize("name", ["index.html", "occurrence-lab-site.json", ".git/HEAD"])
def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path, capsys, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert "is not a site that this command made" in refusal(capsys, tmp_path)
    assert "is not a site" in refusal(capsys, tmp_path / name)
    assert files_in(tmp_path) == {name: b"mine"}


def test_a_new_build_removes_the_old_files_and_no_others(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "notes.txt"
    write_site(folder, {"index.html": b"1", "assets-1/js/a.js": b"1", "packs/same.bin": b""})
    for theirs in (folder / "CNAME", outside):
        theirs.write_text("theirs")
    record = folder / "occurrence-lab-site.json"
    record.write_text(record.read_text().replace('"index.html"', '"../notes.txt", "index.html"'))
    write_site(folder, {"index.html": b"2", "assets-2/js/a.js": b"2", "packs/same.bin": b""})
    assert sorted(path.name for path in folder.iterdir()) == [
        *("CNAME", "assets-2", "index.html", record.name, "packs")
    ]
    assert (folder / "index.html").read_bytes() == b"2"
    assert outside.exists()


def test_a_bad_preset_stops_the_build(tmp_path, capsys):
    assert "holds no .toml files" in refusal(capsys, tmp_path / "site", "--presets", tmp_path)
    (tmp_path / "week-1.toml").write_text('format = 2\ntitle = "A"\n[settings]\nnoise_ppm = -3')
    assert "week-1.toml" in refusal(capsys, tmp_path / "site", "--presets", tmp_path)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(("version", "words"), [("", "no node on the PATH"), ("16.2.0", "16.2.0")])
def test_it_says_that_it_needs_node(tmp_path, capsys, monkeypatch, version, words):
    for name in ("node", "npm") if version else ():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    message = refusal(capsys, tmp_path / "site")
    assert "needs Node.js 18 or later" in message
    assert words in message


def test_a_failing_step_is_quoted(tmp_path):
    with pytest.raises(ValueError, match="pip failed: hashes do not match"):
        parts.run("pip", ["sh", "-c", "echo hashes do not match >&2; exit 1"], tmp_path)


def test_every_part_is_pinned_by_its_hash_to_a_version_that_the_app_allows():
    lines = (ROOT / "app/site/pins/wheels.txt").read_text().splitlines()[1:]
    pins = dict(re.fullmatch(r"(.+)==(\S+) --hash=sha256:\w{64}", each).groups() for each in lines)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = [each for each in map(Requirement, project["dependencies"]) if each.name in pins]
    assert len(needed) > 10
    assert [each for each in needed if pins[each.name] not in each.specifier] == []
    lock = (ROOT / "app/site/pins/package-lock.json").read_text()
    assert lock.count('"integrity"') == lock.count('"node_modules/')
    assert '"resolved"' not in lock


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "Name a FOLDER"),
        ("site --lessons 2", "needs --scorm"),
        ("--scorm week --lessons 2", "must end in .zip"),
        ("--scorm none/week.zip --lessons 2", "no folder none"),
        ("--scorm mine.zip --lessons 2", "not a package that this command made"),
        ("--scorm week.zip", "needs a lesson"),
        ("--scorm week.zip --questions longer-season", "has no questions"),
    ],
)
def test_a_package_is_refused_before_any_work(tmp_path, capsys, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    Path("mine.zip").write_text("mine")
    assert words in refusal(capsys, *arguments.split())
