#!/usr/bin/env python
from setwithfriends.cli import main

if __name__ == "__main__":
    main()
