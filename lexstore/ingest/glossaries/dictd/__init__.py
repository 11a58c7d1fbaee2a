"""dictd databases. The format says nothing of an entry's text, so each layout has a module."""
