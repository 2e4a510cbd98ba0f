"""One shot: its result file, its figures and its film."""
