"""What is done for a player beyond any one table."""
