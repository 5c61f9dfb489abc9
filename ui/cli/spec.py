"""`taleloom spec`."""

from typing import Annotated

import typer

from ...spec.reference import world_spec
from ...spec.schema import schema_text


def spec(
    schema: Annotated[
        bool, typer.Option("--schema", help="Print a JSON Schema for editors instead.")
    ] = False,
) -> None:
    """Print the whole world format, to read or to give to an AI assistant."""
    # As bytes, so that it is UTF-8 with plain line ends on any system.
    typer.echo((schema_text() if schema else world_spec()).encode(), nl=False)
