"""What a No Thanks! position is worth. The public names are listed in `__init__.pyi`."""

import lazy_loader

# Each is imported on first use: Numba and pandas take a second that `nothanks score` and `--help` need not wait.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
