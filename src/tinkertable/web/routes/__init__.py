"""The routes: each checks who asks, calls, and answers."""
