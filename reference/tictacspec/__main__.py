"""The entry point of the command, which says so in one line if edited code fails to load."""

from tictacspec._loading import explaining_failure


def main() -> None:
    with explaining_failure():
        from tictacspec import cli
    cli.main()


if __name__ == "__main__":
    main()
