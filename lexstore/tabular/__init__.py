"""Users' tables, in and out, and the names of their columns."""
