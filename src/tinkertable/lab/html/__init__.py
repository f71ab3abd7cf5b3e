"""The lab's results as HTML pages, each of which needs no other file."""
