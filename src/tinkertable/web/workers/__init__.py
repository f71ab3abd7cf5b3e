"""What runs off the event loop: bots, the coach, compiling and parsing."""
