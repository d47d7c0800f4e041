from plainfit.cli import main

main()
