"""Makes git repositories for tests."""

import subprocess

_SETTINGS = ["user.name=t", "user.email=t@localhost", "protocol.file.allow=always"]


def git(folder, *arguments):
    options = [part for setting in _SETTINGS for part in ("-c", setting)]
    command = ["git", *options, "-C", folder, *arguments]
    return subprocess.run(command, check=True, capture_output=True).stdout


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def repository(folder, files):
    """Commits the files, which are texts by name, in a new repository."""
    folder.mkdir(parents=True, exist_ok=True)
    git(write(folder, files), "init", "-q")
    git(folder, "add", "-Af")
    git(folder, "commit", "-qm", "Start", "--allow-empty")
    return folder
