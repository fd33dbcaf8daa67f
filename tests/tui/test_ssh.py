"""Through a real OpenSSH client and a server of our own, on a loopback port with throwaway keys."""

import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from emulator import COMMAND_LINE, DOWN, Terminal
from support import CLASHING

TYPED = "Half a café 日本"


class Server:
    def __init__(self, folder, program):
        self.folder = folder
        for name in ("host", "user"):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {(folder / 'host.pub').read_text()}")
        settings = {
            "ListenAddress": f"127.0.0.1:{self.port}",
            "HostKey": folder / "host",
            "AuthorizedKeysFile": folder / "user.pub",
            "AuthenticationMethods": "publickey",
            "DisableForwarding": "yes",
            "PermitUserRC": "no",
            "PidFile": "none",
            "SetEnv": f"HOME={folder}",  # keeps the user's shell files out
            "StrictModes": "no",  # the keys lie under a folder that all can write
        }
        (folder / "config").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
        self.process = subprocess.Popen(
            [program, "-D", "-e", "-f", folder / "config"], stderr=subprocess.PIPE, text=True
        )
        said = ""
        while "Server listening" not in said:
            said += (line := self.process.stderr.readline())
            assert line, f"sshd did not start: {said}"

    def connect(self, project, line):
        options = {
            "BatchMode": "yes",
            "EscapeChar": "none",
            "GlobalKnownHostsFile": "none",
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "IdentityFile": self.folder / "user",
            "KexAlgorithms": "curve25519-sha256",  # the quickest
            "UserKnownHostsFile": self.folder / "known_hosts",
        }
        client = ["ssh", "-tt", "-F", "none", "-p", str(self.port), *(f"-o{k}={v}" for k, v in options.items())]
        kept = {
            name: os.environ[name] for name in ("XDG_STATE_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM", "PATH")
        }
        environment = ["env", "-C", str(project.root), "LC_ALL=C.UTF-8", *(f"{k}={v}" for k, v in kept.items())]
        remote = "exec " + shlex.join([*environment, "sh", "-c", line])
        return Terminal([*client, f"{getpass.getuser()}@127.0.0.1", remote], project.root)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (program and shutil.which("ssh") and sys.platform == "linux"):
        (pytest.fail if os.environ.get("GROUNDRULES_CI") else pytest.skip)("needs Linux, with OpenSSH's sshd and ssh")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)  # run by root, sshd insists on this empty folder
    server = Server(tmp_path_factory.mktemp("sshd"), program)
    with server.process:
        yield server
        server.process.terminate()


def working_in(project):
    """The processes whose current folder is the project."""
    return [int(path.name) for path in Path("/proc").glob("[0-9]*") if _folder_of(path) == str(project.root)]


def _folder_of(process):
    try:
        return os.readlink(process / "cwd")
    except OSError:
        return None


def cut(terminal, project):
    assert len(working_in(project)) > 1
    terminal.child.kill(signal.SIGKILL)
    try:
        terminal.until(lambda: not working_in(project), "every process to end", outlives=True)
    finally:
        for left in working_in(project):  # only this test's commands run in its folder
            os.kill(left, signal.SIGKILL)
    assert not list(Path(os.environ["XDG_STATE_HOME"]).rglob("crash.log"))


def test_from_launch_to_a_written_file(server, shelf):
    with server.connect(shelf, f"exec {COMMAND_LINE} init") as terminal:
        terminal.see("1 of 4").send("\r\rCafé over SSH\r\r").see("until you press w").send("w")
        terminal.see("Written").send("q")
        assert terminal.status() == 0 and terminal.is_restored and "Created AGENTS.md" in terminal.text
    assert "- Café over SSH\n" in shelf.read()


@pytest.mark.parametrize(
    ("arguments", "steps"),
    [
        ("init", [("1 of 4", "\r\r"), ("3 of 4", "")]),
        ("start", [("Must-haves", "")]),
        ("plan ticket.md", [("Triage", "3\r"), ("Slices", "\r"), ("Slice 1", DOWN * 9)]),
        ("gate a.md b.md", [("BLOCKER", "a"), ("1 of", DOWN * 9)]),
        ("plan ticket.md", [("Triage", "\r"), ("Slices", "a")]),
    ],
    ids=["init", "start", "plan", "gate", "a row of a list"],
)
def test_a_cut_connection_resumes_at_the_same_question_with_the_typed_text(server, library, arguments, steps):
    library.add({"a.md": CLASHING[0], "b.md": CLASHING[1]})
    with server.connect(library, f"exec {COMMAND_LINE} {arguments}") as terminal:
        for sign, keys in steps:
            terminal.see(sign).send(keys)
        terminal.send(TYPED).see(TYPED)
        question = terminal.text.splitlines()[2:5]
        cut(terminal, library)
    with server.connect(library, f"exec {COMMAND_LINE}") as terminal:
        terminal.see(TYPED, *question).send(" and more").see(f"{TYPED} and more")


def test_a_cut_ends_the_app_where_no_hang_up_signal_reaches_it(server, shelf):
    with server.connect(shelf, f"trap '' HUP; {COMMAND_LINE} init; true") as terminal:
        cut(terminal.see("1 of 4"), shelf)


def test_a_cut_ends_an_app_that_was_stopped_in_a_shell(server, shelf):
    with server.connect(shelf, "PS1='ready: ' exec bash --norc") as terminal:
        terminal.see("ready:").send(f"{COMMAND_LINE} init\r").see("1 of 4").send("\x1a").see("Stopped")
        cut(terminal, shelf)


def test_a_cut_in_the_editor_leaves_nothing_behind_and_keeps_the_answers(server, shelf):
    editor = f"TMPDIR={shlex.quote(str(shelf.root.parent))} EDITOR='sh -c \"echo Editing; read line\"'"
    with server.connect(shelf, f"{editor} exec {COMMAND_LINE} init") as terminal:
        terminal.see("1 of 4").send("\r\rKept rule\r\r").see("until you press w").send("e").see("Editing")
        cut(terminal, shelf)
    assert "- Kept rule\n" in shelf.init()


def test_a_cut_in_line_mode_keeps_the_answers(server, shelf):
    with server.connect(shelf, f"exec {COMMAND_LINE} init --plain") as terminal:
        terminal.see("1 of 4").send("\r\rKept rule\r").see("4 of 4")
        cut(terminal, shelf)
    assert "- Kept rule\n" in shelf.init()


def test_ctrl_z_does_not_freeze_a_connection_that_has_no_shell(server, shelf):
    with server.connect(shelf, f"exec {COMMAND_LINE} init") as terminal:
        terminal.see("1 of 4").send("\x1a").until(lambda: terminal.output.count("\x1b[?25l") == 2)
        terminal.send("\r").see("2 of 4")
