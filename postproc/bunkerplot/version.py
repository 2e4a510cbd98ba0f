"""The version of this package, which follows that of the solver."""

__version__ = "0.1.0"
