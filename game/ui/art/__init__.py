"""Everything that is painted: tables, miniatures, tokens and moving scenery."""
