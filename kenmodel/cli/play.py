"""`kenmodel play`"""

from threading import Thread
from typing import Annotated

import typer

from kenmodel.cli import completion
from kenmodel.cli.options import From, GridFile, only_puzzle
from kenmodel.cli.output import complain
from kenmodel.errors import InputError

_OPEN_TO_ALL = (
    "Warning: anyone who can reach port {port} of this machine can use the game and keep its "
    "processors busy. There is no password or encryption.\n"
    "On a phone in the same network, open http://{name}.local:{port}/, or put this machine's IP "
    "address in place of the name."
)


def play(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="PUZZLE",
            help="A file, a bundled puzzle's name or a Keen ID.",
            autocompletion=completion.puzzles,
        ),
    ] = None,
    host: Annotated[
        str,
        typer.Option("--host", metavar="H", help="The address to listen on; 0.0.0.0 for a phone."),
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="P", help="By default 8536 or the next free; 0 for any."
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    grid_file: GridFile = None,
    format: From = None,
) -> None:
    """Play in the browser, until Ctrl-C.

    Example: kenmodel play 6x6-medium-1
    """
    import webbrowser

    from kenmodel.cli.render import position_from
    from kenmodel.drawing.pictures.items import Position
    from kenmodel.web.server import server

    start = None if source is None else only_puzzle(source, format)
    if grid_file is not None and start is None:
        raise InputError("--grid belongs to a puzzle. Name that too.")
    position = position_from(grid_file, start) if start else Position()
    with server.listen(host, port) as listener:
        taken = listener.getsockname()[1]
        if port is None and taken != server.USUAL_PORT:
            complain(
                f"Port {server.USUAL_PORT} is in use, so this is port {taken}. "
                "The browser keeps each port's saved games apart."
            )
        if not server.is_private(listener):
            complain(_OPEN_TO_ALL.format(port=taken, name=server.machine_name()))
        address = server.address_of(listener)
        print(f"Play at {address} and stop with Ctrl-C.", flush=True)
        if not no_browser:  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(listener, host, start, position)
