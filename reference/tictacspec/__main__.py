from tictacspec.cli import main

main()
