"""Writing the hierarchy as SKOS or OWL."""
