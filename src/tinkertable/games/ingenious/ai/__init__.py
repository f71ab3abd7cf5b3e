"""What the bots know of Ingenious: heuristics, and the network's features and weights."""
