"""What every game shares: the library objects, and the means to compile rules."""
