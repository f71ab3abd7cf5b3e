"""Ingenious for people: positions, previews, reasons, the text view and SVG."""
