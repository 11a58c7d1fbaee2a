"""Reading a thesaurus, an ontology or a table of categories as the store's hierarchy."""
