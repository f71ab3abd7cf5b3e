"""What a table is, as values that never change. Nothing here waits, stores or sends."""
