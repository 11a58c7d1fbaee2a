"""Publishing a store to PostgreSQL."""
