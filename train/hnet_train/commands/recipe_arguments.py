"""The arguments that choose and change a recipe."""

import tomllib
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hnet_train.commands.arguments import positive
from hnet_train.recipe import PRESETS, Recipe

_FLAGS = {"steps": positive, "batch_size": positive, "learning_rate": float, "seed": int}


def add_recipe(parser: ArgumentParser) -> None:
    parser.add_argument("--preset", choices=PRESETS, help="default: the config's, or base")
    add_changes(parser)


def add_changes(parser: ArgumentParser) -> None:
    parser.set_defaults(preset=None)
    parser.add_argument("--config", type=Path, metavar="FILE", help="a TOML file of settings")
    parser.add_argument(
        "--set", action="append", default=[], metavar="TABLE.KEY=VALUE", help="one line of TOML"
    )
    for name, kind in _FLAGS.items():
        parser.add_argument("--" + name.replace("_", "-"), type=kind)


def read_recipe(arguments: Namespace) -> Recipe:
    recipe = Recipe.load(arguments.preset, arguments.config)
    try:
        tables = tomllib.loads("\n".join(arguments.set))
    except ValueError as error:
        raise HierarchyNetError(f"--set: {error}; a string needs quotes") from error
    flags = {name: value for name in _FLAGS if (value := getattr(arguments, name)) is not None}
    return recipe.changed(tables, "--set").changed({"training": flags}, "the arguments")
