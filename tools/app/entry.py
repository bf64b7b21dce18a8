"""The script that PyInstaller makes into the app's executable."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker process starts here too, and never returns

    from skirmish.cli.desktop.start import main

    sys.exit(main(sys.argv[1:]))
