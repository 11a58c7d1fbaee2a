"""Opening the store, writing to it safely, migrating it and installing its SQL."""
