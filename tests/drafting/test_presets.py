import tomllib

import pytest

from groundrules.drafting import agents


def test_each_preset_has_a_title():
    assert agents.titles() == {
        "claude": "Claude Code",
        "codex": "Codex",
        "gemini": "Gemini CLI",
        "copilot": "Copilot CLI",
        "pi": "Pi",
    }


def test_installed_agents_are_found_and_not_run(project, install, programs, tmp_path):
    for name in ("pi", "claude"):
        install(name, f"open({str(tmp_path / 'ran')!r}, 'w')")
    (programs / "codex").write_text("not executable")
    assert agents.installed(project.root) == ["claude", "pi"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("entry", ["", ".", "bin", "../outside", "{root}/bin", "{root}/out", "{up}/in", "{up}/links"])
def test_a_repository_cannot_supply_the_program(project, install, monkeypatch, entry):
    root, up = project.root, project.root.parent
    for folder in (root, root / "bin", up / "outside"):
        install("claude", "", folder)
    (root / "out").symlink_to(up / "outside")
    (up / "in").symlink_to(root / "bin")
    (up / "links").mkdir()
    (up / "links/claude").symlink_to(root / "claude")
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", entry.format(root=root, up=up))
    assert agents.installed(root) == []


def test_an_agent_in_the_home_folder_is_found_from_there(tmp_path, install, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    install("codex", "")
    assert agents.installed(tmp_path) == ["codex"]


def test_the_policy_for_gemini_allows_only_reading():
    denied, allowed = tomllib.loads(agents.presets()["gemini"].files["readonly.toml"])["rule"]
    assert (denied["toolName"], denied["decision"]) == ("*", "deny")
    assert allowed["toolName"] == ["read_file", "list_directory", "grep_search", "glob"]
    assert allowed["priority"] > denied["priority"]
