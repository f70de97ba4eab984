"""Decides whether statements about coresets hold: `check(my_claim).verdict`."""

import lazy_loader

# __init__.pyi lists the names. Each is imported on first use, so the command starts without z3.
# The function `hierarchy` keeps its name even after the folder of that name is imported.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
