"""The tables in memory: their changes, their subscribers and their background jobs."""
