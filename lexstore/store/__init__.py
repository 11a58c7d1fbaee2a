"""Opening the store, writing to it safely, migrating it and recording runs."""
