from mailduel.cli import main

main()
