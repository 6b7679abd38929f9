"""The league's web site."""

import click


@click.command()
def publish() -> None:
    """Write the league's web site into a folder."""
