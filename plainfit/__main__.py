from plainfit.command.main import main

main()
