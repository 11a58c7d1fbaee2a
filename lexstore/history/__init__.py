"""A store's hierarchy as a release and a log of changes, and the tables that follow from them."""
