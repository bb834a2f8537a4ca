from boresight.cli import main

main(prog_name="boresight")
