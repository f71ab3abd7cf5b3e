"""The rules of Ingenious, each written once, and their notation."""
