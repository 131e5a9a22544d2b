"""Tables as people save or paste them, read as points, as matrices or as plain cells."""
