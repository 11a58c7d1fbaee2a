"""The review app: a local web server, and the page that it serves."""
