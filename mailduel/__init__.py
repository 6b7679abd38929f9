"""The judge for duelling games played by email.

Scripts rely on the command line and its JSON. Every Python name in this package is private.
"""

__version__ = "0.1.0"
__all__: list[str] = []
