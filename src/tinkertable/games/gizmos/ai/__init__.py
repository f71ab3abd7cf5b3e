"""What the bots know of Gizmos: heuristics, and the network's features and weights."""
