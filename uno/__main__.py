"""`python -m uno` is the same as `uno`."""

from uno.cli import main

if __name__ == "__main__":
    main(prog_name="uno")
