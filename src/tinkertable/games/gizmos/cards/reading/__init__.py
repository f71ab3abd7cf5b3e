"""From the bytes of a designer's file to sheets, from sheets to tables, and from those to rows."""
