"""The rules of Gizmos, each written once, and their notation."""
