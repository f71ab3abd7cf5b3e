"""The process: how it starts, listens and stops, and what every request passes first."""
