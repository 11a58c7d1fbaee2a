"""The views and macros of a store, one per file; installed as `lexstore.sql`."""
