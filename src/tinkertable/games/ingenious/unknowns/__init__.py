"""Games of which not every draw is known: reading them, guessing at them, and writing them."""
