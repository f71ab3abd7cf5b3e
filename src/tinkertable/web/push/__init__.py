"""Alerts by Web Push, which reach a player whose tab is closed."""
