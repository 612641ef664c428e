"""`hnet models`: lists, adds, selects and removes bundles."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hierarchynet.bundle.folder import Bundle
from hierarchynet.errors import HierarchyNetError
from hnet_server import model_store
from hnet_server.cli.terminal import say
from hnet_server.model_choice import ModelChoice


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="show the models, with * at the selected one (the default)")
    add = actions.add_parser("add", help="check a bundle and copy it in")
    add.add_argument("folder", type=Path, metavar="DIR", help="a bundle from hnet-train export")
    add.add_argument("--name", help="default: the folder's name")
    for action, meaning in (
        ("select", "use a model wherever no setting names another"),
        ("remove", "delete a model's copy"),
    ):
        actions.add_parser(action, help=meaning).add_argument("name", metavar="NAME")


def run(arguments: Namespace) -> int:
    if arguments.action == "add":
        folder = arguments.folder.resolve()
        name = folder.name if arguments.name is None else arguments.name
        model_store.add(name, ModelChoice(str(folder)).load().bundle.files, Bundle.open)
        say(f"Added {name}. To use it: hnet models select {name}")
    elif arguments.action == "select":
        model_store.folder_of(arguments.name)  # a name, not a folder
        ModelChoice(arguments.name).load()
        model_store.select(arguments.name)
        say(f"Selected {arguments.name}.")
    elif arguments.action == "remove":
        model_store.remove(arguments.name)
        say(f"Removed {arguments.name}. The selected model is {model_store.selected()}.")
    else:
        _list()
    return 0


def _list() -> None:
    names, selected = model_store.names(), model_store.selected()
    width = max(map(len, names))
    for name in names:
        say(f"{'*' if name == selected else ' '} {name:{width}}  {_described(name)}")
    if selected not in names:
        say(f"* {selected}  is selected but missing: select another")


def _described(name: str) -> str:
    try:
        bundle = Bundle.open(model_store.folder_of(name))
    except HierarchyNetError as error:
        return f"broken: {error}"
    return f"{bundle.megabytes:5.1f} MB  {bundle.folder}"
