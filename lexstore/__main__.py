"""`python -m lexstore`."""

from lexstore.cli.main import main

main()
