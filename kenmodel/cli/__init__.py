"""The `kenmodel` command. Each subcommand is a module here, with a function of the same name."""

from kenmodel.cli.process import main

__all__ = ["main"]
