"""Scripts that train and score rulse's built-in analyzer. Run `python -m training.analyzer --help`."""
