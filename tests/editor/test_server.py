"""What the page's server refuses, and how it treats the file."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from support.browser import serving

from sudoku_rules import limits
from sudoku_rules.editor.stored import Outdated, StoredFile
from sudoku_rules.files.output import Outputs

SMALL = "extends: 4x4\n"


@pytest.fixture
def server(write):
    with serving(write(SMALL, "puzzle.yaml")) as running:
        yield running


def send(server, method, target, body=None, **headers):
    connection = http.client.HTTPConnection(server.host)
    connection.request(method, target, body, {name.replace("_", "-"): each for name, each in headers.items()})
    return connection.getresponse()


def save(server, token=None, version=None, **headers):
    edit = {"version": version or server.workspace.latest().contents.version, "text": "extends: 6x6\n"}
    target = f"/save?token={server.token if token is None else token}"
    return send(server, "POST", target, json.dumps(edit), **headers)


def test_it_listens_on_this_machine_alone(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


def test_every_request_needs_the_token_and_our_host(server):
    for name in ("", "file", "main.js", "style.css"):
        for target in (f"/{name}", f"/{name}?token=", f"/{name}?token=%C3%A9", f"/wrong/{name}"):
            assert send(server, "GET", target).status == 403
        assert send(server, "GET", f"/{name}?token={server.token}", Host="example.com").status == 403
        response = send(server, "GET", f"/{name}?token={server.token}")
        assert response.status == 200
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_change_needs_our_origin_and_the_latest_version_too(server, tmp_path):
    origin = f"http://{server.host}"
    assert save(server).status == 403
    assert save(server, Origin="null").status == 403
    assert save(server, Origin=f"{origin}.example.com").status == 403
    assert save(server, token="", Origin=origin).status == 403
    assert save(server, Origin=origin, Host="example.com").status == 403
    assert save(server, version="older", Origin=origin).status == 409
    assert (tmp_path / "puzzle.yaml").read_text() == SMALL
    assert save(server, Origin=origin).status == 200
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("puzzle.yaml", "extends: 6x6\n")
    ]


def test_a_clue_is_not_deleted_by_its_position_in_an_older_view(server):
    revision = server.workspace.latest()
    request = {"version": revision.contents.version, "entry": 0, "serial_number": revision.serial_number - 1}
    target = f"/delete?token={server.token}"
    assert send(server, "POST", target, json.dumps(request), Origin=f"http://{server.host}").status == 409
    assert [send(server, "PUT", each).status for each in ("/", target)] == [403, 405]


def test_it_serves_no_other_file(server):
    for name in ("puzzle.yaml", "..%2Fserver.py", "%2e%2e", "server.py"):
        assert send(server, "GET", f"/{server.token}/{name}").status == 404
    assert send(server, "GET", f"/{server.token}/../server.py").status == 403


def test_a_request_that_is_too_long_or_unreadable_is_refused(server):
    def post(name, body, **headers):
        origin = f"http://{server.host}"
        return send(server, "POST", f"/{name}?token={server.token}", body, Origin=origin, **headers).status

    version = server.workspace.latest().contents.version
    assert post("save", None, Content_Length=str(10**12)) == 413
    assert post("save", None, Content_Length="-1") == 411
    for body in ("", "[]", "[" * 100_000, '{"version": 1}', f'{{"version": "{version}", "path": "other"}}'):
        assert post("save", body) == 400
    assert post("run", json.dumps({"version": version})) == 404
    assert post("give", json.dumps({"version": version, "cells": ["r9c9"], "symbol": "1"})) == 422


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_is_saved_as_it_was_written(tmp_path, encoding, line_end):
    path = tmp_path / "puzzle.yaml"
    path.write_bytes(f"name: é{line_end}".encode(encoding))
    file = StoredFile(path)
    contents = file.read()
    assert contents.text == "name: é\n"
    saved = contents.with_text(contents.text + "size: 4\n")
    file.save(saved, contents.version)
    assert path.read_bytes() == f"name: é{line_end}size: 4{line_end}".encode(encoding)
    assert file.read() == saved


def test_a_save_that_lands_while_ours_is_written_wins(write, tmp_path, monkeypatch):
    path = write(SMALL, "puzzle.yaml")
    close = Outputs.close
    monkeypatch.setattr(Outputs, "close", lambda outputs: (close(outputs), path.write_text("theirs")))
    file = StoredFile(path)
    with pytest.raises(Outdated):
        file.save(file.read().with_text("ours"), file.read().version)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["theirs"]


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_link_and_the_mode_are_kept(write, tmp_path):
    target = write(SMALL, "puzzle.yaml")
    target.chmod(0o600)
    (tmp_path / "link.yaml").symlink_to(target)
    file = StoredFile(tmp_path / "link.yaml")
    file.save(file.read().with_text("size: 4\n"), file.read().version)
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("size: 4\n", 0o600)


def test_the_command_refuses_what_it_could_not_save_whole(cli, tmp_path):
    (tmp_path / "latin.yaml").write_bytes("name: é".encode("latin-1"))
    (tmp_path / "long.yaml").write_bytes(b"#" * (limits.RULE_FILE_BYTES + 1))
    for name, cause in [
        ("latin.yaml", "is not UTF-8"),
        ("long.yaml", "past the limit"),
        (".", "is not a file"),
        ("missing/new.yaml", "there is no folder"),
    ]:
        run = cli("edit", tmp_path / name, "--no-browser")
        assert run.code == 2 and cause in run.err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("edit", tmp_path / "new.yaml", "--no-browser", "--port", taken.getsockname()[1])
    assert run.code == 2 and "cannot be used" in run.err


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
def test_the_command_prints_its_address_and_stops_at_ctrl_c(tmp_path):
    command = [sys.executable, "-m", "sudoku_rules", "edit", tmp_path / "new.yaml", "--no-browser"]

    def heed_ctrl_c():  # which a shell's background job does not
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as process:
        url = process.stdout.readline().strip()
        with build_opener(ProxyHandler({})).open(url) as response:
            assert b"<textarea" in response.read()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
    assert url.startswith("http://127.0.0.1:") and "/?token=" in url
    assert not list(tmp_path.iterdir())
