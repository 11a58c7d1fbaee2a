"""The package's version, which the build and every store also record."""

VERSION = "0.3.0"
