from artsim.cli import main

main()
