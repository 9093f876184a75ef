"""The Import page, and reading an account's download back in."""
