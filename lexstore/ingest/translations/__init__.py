"""Other languages' words, definitions and examples, for the store's synsets."""
