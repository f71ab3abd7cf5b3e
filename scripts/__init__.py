"""What `run` and `check` need before anything is installed."""
