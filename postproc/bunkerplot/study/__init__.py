"""A study: its summary file, its figures and its report."""
